"""Undo goes by the ways back that are stored with the entries, and must agree with a replay."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.games import write
from scorekeeper.games.access import Author
from scorekeeper.games.lifecycle import start_game
from scorekeeper.games.models import Entry, Game
from scorekeeper.leagues.access import private_league
from scorekeeper.rules.entry_json import read_entries
from scorekeeper.rules.errors import ConflictError, RuleError
from scorekeeper.rules.log import Log
from scorekeeper.rules.start import new_sheet
from tests.support import random_play
from tests.support.entries import FOUR, adjust, bid, entry, sweep, undo


class Played:
    """A stored game, beside the lines of its log."""

    def __init__(self, user, blank):
        self.id = start_game(league=private_league(user), sheet=blank).pk
        self.blank, self.lines, self.given = blank, [], []

    @property
    def sheet(self):
        return Game.objects.get(pk=self.id).sheet

    def record(self, *entries):
        write.record(game_id=self.id, entries=read_entries(list(entries)), author=Author())

    def compare(self, *entries):
        """Enter these in the stored game and in a replay of it. Both must take them, or refuse."""
        log = Log.replay(self.blank, self.lines)
        before, refusal = log.sheet, None
        try:
            lines = [log.enter(one) for one in read_entries(list(entries))]
        except RuleError as error:
            refusal = error
        if refusal:
            with pytest.raises(type(refusal)) as refused:
                self.record(*entries)
            assert (refused.value.detail, self.sheet) == (refusal.detail, before)
            return
        self.record(*entries)
        self.lines += lines
        self.given += entries
        stored = self.sheet
        assert (stored, stored.totals) == (log.sheet, log.sheet.totals)


def some_undos(played, random):
    given = played.given
    rare = [one for one in given if one["kind"] in {"join", "leave", "adjust", "deal", "result"}]
    return random.choice(
        [
            [undo()],
            [undo(), undo()],
            [undo(random.choice(given))],
            [undo(random.choice(rare or given))],
            [undo(*given[-3:])],
            [undo(random.choice(given[-4:])), undo()],
            [random_play.any_entry(played.sheet, random), undo(), undo()],
        ]
    )


@pytest.mark.parametrize("upgraded_after", [None, 25], ids=["new game", "begun before ways back"])
def test_undo_does_what_a_replay_would(user, upgraded_after):
    @settings(max_examples=15)
    @given(random_play.blank_sheets, st.integers().map(Random))
    def play(blank, random):
        played = Played(user, blank)
        for step in range(50):
            if step == upgraded_after:
                Entry.objects.update(way_back=None)
            if played.given and random.random() < 0.25:
                played.compare(*some_undos(played, random))
            else:
                played.compare(random_play.any_entry(played.sheet, random))

    play()


@pytest.fixture
def played(user):
    rules = {"ladder": [2] * 8, "streak": {"length": 2, "made": 5, "missed": -5}}
    return Played(user, new_sheet(FOUR, rules, 3))


def test_undo_replays_nothing_and_decodes_only_what_it_takes_back(played, monkeypatch):
    penalty = adjust(1, 0, -7)
    played.record(penalty, *(sweep(hand, 2) for hand in range(1, 7)), bid(7, 2, 1))
    decoded, decode = [], Entry.entry.func
    monkeypatch.delattr(Log, "replay")
    monkeypatch.setattr(Entry, "entry", property(lambda r: decoded.append(r.kind) or decode(r)))
    played.record(undo())
    played.record(undo(penalty))
    assert set(decoded) == {"bid", "adjust"}
    assert (played.sheet.current.bids, played.sheet.totals) == ({}, [-15, 75, 75, 75])


def test_an_undone_join_takes_its_seat_away_unless_the_latecomer_has_played(played):
    join = entry("join", hand=2, name="Edie")
    played.compare(join, sweep(1, 2) | {"bids": [0] * 4 + [None], "tricks": [2, 0, 0, 0, None]})
    played.compare(sweep(2, 2, players=5))
    with pytest.raises(ConflictError, match="rests on it"):
        played.record(undo(join))
    played.compare(undo(), undo())
    played.compare(undo(join))
    assert Game.objects.get().seats.count() == len(played.sheet.seats) == 4


def test_an_old_penalty_is_undone_though_a_correction_has_reopened_a_hand(played):
    penalty = adjust(1, 0, -7)
    played.compare(penalty, entry("deal", hand=1, out=[3]))
    played.compare(entry("hand", hand=1, bids=[0, 0, 0, None], tricks=[2, 0, 0, None]))
    played.compare(adjust(2, 1, 3), entry("deal", hand=1, out=[], correct=True))
    assert played.sheet.reached == 1
    played.compare(undo(penalty))
    assert played.sheet.totals == [0, 3, 0, 0]


def test_a_long_undo_leaves_no_way_back_that_is_out_of_date(played, monkeypatch):
    monkeypatch.setattr(write, "_RECENT_ENTRIES", 1)
    first, *later = (adjust(1, 0, points) for points in (1, 2, 4, 8))
    played.compare(first, *later, sweep(1, 2))
    played.compare(undo(first), bid(2, 1, 1))
    assert Entry.objects.filter(kind="adjust", way_back__isnull=True).count() == 2
    for _entry in range(5):
        played.compare(undo())
    assert played.sheet.totals == [0, 0, 0, 0]


def test_a_way_back_in_another_format_is_not_trusted(played):
    played.compare(sweep(1, 2), bid(2, 1, 1))
    Entry.objects.update(way_back={"format": 0, "hands": {}})
    played.compare(undo())
    assert played.sheet.current.bids == {}
