"""The keys that house rules add to the pad."""

import pytest
from playwright.sync_api import expect

from tests.support.entries import FOUR, whole
from tests.support.new_rules import CASES
from tests.support.pad import PAD_ROUTE, Pad


def capture(pad, name):
    pad.tap(pad.page.locator(".captures .key", has_text=name))


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_a_worked_hand_with_no_signal(page, api, case):
    players = len(case.totals)
    # One more hand, so that the pad goes on showing its own totals.
    rules = case.rules | {"ladder": [*case.rules["ladder"], 1]}
    game = api.start(FOUR[:players], **rules)
    pad = Pad(page, game.url)
    page.route(PAD_ROUTE, lambda route: route.abort())
    if case.trump:
        pad.asks("Trumps")
        pad.tap(page.locator(".keypad .key", has_text="Spades"))
    for seat in case.doubles:
        pad.tap('[data-do="askDouble"]')
        pad.player(seat)
    for first, (bids, took) in enumerate(case.hands):
        order = [(first + step) % players for step in range(players)]
        pad.keys(*(bids[seat] for seat in order))
        for name in case.captures:
            capture(pad, name)
        for seat in order:
            if page.locator('[data-key="confirm"]').count():
                pad.keys("confirm")
                break
            pad.keys(took[seat])
    pad.tab("Sheet")
    row = page.locator(".sheet tbody tr").nth(len(case.hands) - 1).locator(".cell")
    expect(row).to_contain_text([f"{total}" for total in case.totals])
    page.unroute(PAD_ROUTE)
    pad.saved()
    assert game.totals == case.totals
    assert not any(game.column("flags"))


def test_a_capture_takes_one_tap_and_a_hand_without_any_takes_none(page, api):
    game = api.start(FOUR[:3], preset="skull-king", ladder=[3, 3, 3])
    pad = Pad(page, game.url)
    pad.keys(1, 1, 1, 1, 1, 1)
    assert pad.taps == 6
    pad.asks("Ben bids")
    pad.keys(1, 1, 1)
    capture(pad, "Skull King")
    pad.keys(1)
    expect(page.locator(".captures .key", has_text="Skull King")).to_be_disabled()
    capture(pad, "Pirate")
    capture(pad, "Pirate")
    pad.keys(1, 0)  # the Kraken had the last trick
    assert pad.taps == 6 + 6 + 3
    pad.saved()
    assert game.totals == [10, 80, 100]


def test_the_last_player_can_have_only_what_leaves_few_enough_lost(page, api):
    game = api.start(FOUR[:2], ladder=[4], lost_tricks=1)
    game.enter(whole(1, [1, 1], [1, None]))
    Pad(page, game.url).asks("Ben took")
    expect(page.locator(".keypad .key:enabled")).to_have_text(["2", "3"])


def test_a_table_that_taps_each_trick_can_lose_one(page, api):
    game = api.start(FOUR[:2], preset="skull-king", ladder=[3, 1])
    api.ok("patch", game.path, {"results_mode": "winners"})
    pad = Pad(page, game.url)
    pad.keys(1, 1)
    pad.player(1)
    capture(pad, "Mermaid")
    expect(page.get_by_role("button", name="The rest went to nobody")).to_have_count(0)
    pad.player(0)
    pad.press("The rest went to nobody")
    pad.saved()
    assert (game.totals, game.hand(1)["flags"]) == ([20, 40], [])


def test_a_double_that_is_used_up_is_not_offered(page, api):
    game = api.start(FOUR[:2], ladder=[1, 1], hook=False, doubling={"most": 1})
    pad = Pad(page, game.url)
    pad.press("Double a hand (× 2)")
    pad.player(0)
    pad.shows("Doubled (× 2): Alice")
    pad.play([1, 0], [1, 0])
    pad.press("Double a hand (× 2)")
    expect(page.locator('.keypad [data-seat="0"]')).to_be_disabled()
    pad.tab("Sheet")
    pad.shows("1×2", ".sheet")
