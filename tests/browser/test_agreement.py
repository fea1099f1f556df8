"""What the pad works out with no signal is what the server will say."""

import json
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.games.display.pad_state import sheet_state
from scorekeeper.rules.entry_json import read_entry
from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.log import Log
from scorekeeper.rules.plan import plan
from tests.support import random_play
from tests.support.entries import adjust, bid, entry, extra, sweep, whole
from tests.support.pad import Pad

_ON_THE_PAD = """async ([base, cells]) => {
  const loaded = performance.getEntriesByType("resource").map(({ name }) => name);
  const { Game } = await import(loaded.find((name) => name.includes("/pad/game.")));
  const game = new Game(base, { queue: [{ cells }] });
  const { hands, current, names } = game;
  const seat = current?.toBid[0];
  const barred = seat == null ? [] : [current.deniesZero(seat) ? 0 : null, current.forbidden];
  return {
    deals: hands.map((hand) => [hand.cards, hand.order]),
    points: hands.map((hand) => names.map((_, one) => hand.points(one))),
    totals: names.map((_, one) => game.total(one)),
    turn: current ? [current.number, seat ?? current.toCount[0]] : null,
    forbidden: [...new Set(barred.filter((bid) => bid !== null))],
    places: current ? null : names.map((_, one) => game.place(one)),
  };
}"""


def on_the_server(sheet):
    seats, turn = range(len(sheet.seats)), sheet.turn
    scores = [hand.points or hand.adjusted for hand in sheet.hands]
    return {
        "deals": [[hand.cards, list(hand.order)] for hand in sheet.hands],
        "points": [[scored.get(seat, 0) for seat in seats] for scored in scores],
        "totals": list(sheet.totals),
        "turn": turn and [turn.hand, turn.seat],
        "forbidden": list(turn.forbidden) if turn else [],
        "places": None if turn else sheet.team_places,
    }


def as_cell(play):
    """Return what the pad queues for an entry."""
    seat, value = play["seat"], play.get("value")
    return play["hand"], *{
        "bid": ("bids", seat, value),
        "tricks": ("tricks", seat, value),
        "extra": ("extras", f"{seat}:{play.get('name')}", value),
        "saboteur": ("notes", "saboteur", seat),
        "adjust": ("adjustments", play["id"], {"seat": seat, "points": value}),
    }[play["kind"]]


def test_the_pad_agrees_with_the_server_under_any_rules(page, api):
    Pad(page, api.start(preset="rage").url)

    @settings(max_examples=200)
    @given(random_play.blank_sheets, st.integers().map(Random))
    def check(blank, random):
        log = Log(blank)
        for _ in range(random.randint(0, 60)):
            with suppress(RuleError):
                log.enter(read_entry(random_play.any_entry(log.sheet, random)))
        base, cells = {**sheet_state(log.sheet), "plan": plan(log.sheet)}, []
        for _ in range(random.randint(0, 200)):
            if not (turn := log.sheet.turn):
                break
            play = random_play.next_play(log.sheet, random)
            if random.random() < 0.03:
                play = adjust(random.randint(1, turn.hand), turn.seat, random.choice([-10, 1, 10]))
            with suppress(RuleError):
                log.enter(read_entry(play))
                cells.append(as_cell(play))
        sent = json.loads(json.dumps([base, cells]))
        assert page.evaluate(_ON_THE_PAD, sent) == on_the_server(log.sheet)

    check()


_SHEETS = {
    "blind": (
        {"preset": "nomination-whist", "top": 3, "blind_rounds": ["blind"]},
        [sweep(1, 3), whole(2, [1, 1, 0, 0], ["missed", "missed", 0, 0], force=True), bid(3, 2, 1)],
    ),
    "teams": (
        {"ladder": [3, 3], "teams": [[0, 2], [1, 3]], "streak": {"length": 1, "made": 5}},
        [whole(1, [2, 0, 0, 3], [0, 1, 2, 0]), bid(2, 1, 2)],
    ),
    "saboteur": (
        {"preset": "rage", "top": 2, "saboteur": {"points": 4, "less": "Bonus card"}},
        [sweep(1, 2), entry("saboteur", hand=1, seat=1), extra(1, 0, "Bonus card", 1)],
    ),
}


@pytest.mark.parametrize(("rules", "entries"), _SHEETS.values(), ids=_SHEETS)
def test_the_script_draws_the_same_tables_as_the_server(new_phone, api, rules, entries):
    game = api.start(**rules)
    game.enter(*entries)
    drawn = []
    for page in (new_phone(), new_phone(java_script_enabled=False)):
        page.goto(game.url)
        seats = page.locator(".seats").inner_text().split()
        page.goto(f"{game.url}sheet/")
        drawn.append((seats, page.locator("#sheet").inner_text().split()))
    assert drawn[0] == drawn[1]
