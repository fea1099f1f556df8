import json
from contextlib import suppress
from dataclasses import replace
from itertools import product
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.rules.entry_json import entry_to_json, read_entry
from scorekeeper.rules.errors import ConflictError, RuleError
from scorekeeper.rules.log import Log, standing
from scorekeeper.rules.plan import plan
from scorekeeper.rules.snapshot import from_snapshot, to_snapshot
from scorekeeper.rules.start import new_sheet
from tests.support import random_play
from tests.support.entries import entry, undo

games = given(random_play.names, random_play.rules, st.integers().map(Random))


@games
def test_a_legal_bid_always_exists_and_every_game_reaches_its_end(names, rules, random):
    log = Log(new_sheet(names, rules))
    while turn := log.sheet.turn:
        assert set(range(log.sheet.current.cards + 1)) - set(turn.forbidden)
        log.enter(read_entry(random_play.next_play(log.sheet, random)))
    assert log.sheet.status == "finished"
    assert not any(hand.flags for hand in log.sheet.hands)

    planned = plan(log.sheet)
    for hand, deal in zip(log.sheet.hands, planned["hands"], strict=True):
        table = planned["tables"][deal["table"]]
        assert hand.points == {
            seat: table[hand.bids[seat]][hand.tricks[seat]] for seat in hand.order
        }


@games
def test_undo_restores_each_earlier_sheet(names, rules, random):
    log = Log(new_sheet(names, rules))
    sheets, lines = [], []
    for _ in range(60):
        before = log.sheet
        with suppress(RuleError):
            lines.append(log.enter(read_entry(random_play.any_entry(before, random))))
        if log.sheet is not before:
            sheets.append(before)
    log = Log.behind(log.sheet, lines)
    for earlier in reversed(sheets):
        log.enter(read_entry(undo()))
        assert log.sheet == earlier


@games
def test_replaying_gives_the_same_sheet_whatever_was_undone(names, rules, random):
    blank = new_sheet(names, rules)
    log, lines = Log(blank), []
    for _ in range(80):
        with suppress(RuleError):
            lines.append(log.enter(read_entry(random_play.any_entry(log.sheet, random))))
        if standing(lines) and random.random() < 0.2:
            target = random.choice(standing(lines)[-8:])
            with suppress(ConflictError):
                lines.append(log.enter(read_entry(entry("undo", entries=[str(target.id)]))))
    stored = [line._replace(entry=read_entry(entry_to_json(line.entry))) for line in lines]
    assert Log.replay(blank, stored).sheet == log.sheet
    snapshot = json.loads(json.dumps(to_snapshot(log.sheet)))
    assert from_snapshot(snapshot, blank.rules, blank.first_dealer) == log.sheet
    assert len(log.sheet.totals) == len(log.sheet.seats)


@settings(max_examples=300)
@given(
    st.integers(1, 4), st.lists(st.tuples(st.integers(0, 4), st.booleans()), min_size=2, max_size=4)
)
def test_misses_are_refused_only_if_no_split_of_the_tricks_fits(cards, players):
    bids = dict(enumerate(min(bid, cards) for bid, _ in players))
    results = {seat: bids[seat] if made else "missed" for seat, (_, made) in enumerate(players)}
    blank = new_sheet([str(seat) for seat in bids], {"ladder": [cards]}).hands[0]
    fits = any(
        sum(split) == cards
        and all((took == bids[seat]) == players[seat][1] for seat, took in enumerate(split))
        for split in product(range(cards + 1), repeat=len(players))
    )
    assert replace(blank, bids=bids, tricks=results).tricks_fit == fits
