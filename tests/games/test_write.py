from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.games import write
from scorekeeper.games.access import Author
from scorekeeper.games.lifecycle import edit_game, start_game
from scorekeeper.games.models import Game
from scorekeeper.games.signals import game_changed
from scorekeeper.leagues.access import private_league
from scorekeeper.rules.entry_json import read_entries
from scorekeeper.rules.errors import ConflictError, RuleError, TooLargeError
from scorekeeper.rules.start import new_sheet
from tests.support import random_play
from tests.support.entries import FOUR, adjust, bid, entry, undo


@pytest.fixture
def game(user):
    return start_game(league=private_league(user), sheet=new_sheet(FOUR, {}, 3))


def record(game, *entries):
    return write.record(game_id=game.pk, entries=read_entries(list(entries)), author=Author())


def test_replaying_the_entries_gives_the_stored_sheet(user):
    @settings(max_examples=20)
    @given(random_play.blank_sheets, st.integers().map(Random))
    def play(blank, random):
        game = start_game(league=private_league(user), sheet=blank)
        for _ in range(40):
            tried = undo() if random.random() < 0.15 else random_play.any_entry(game.sheet, random)
            with suppress(RuleError):
                game = record(game, tried)
        stored = Game.objects.get(pk=game.pk)
        assert stored.replay() == stored.sheet == game.sheet
        assert stored.version == stored.entries.filter(changed=True).count()

    play()


def test_a_snapshot_in_another_format_is_rebuilt(game):
    sheet = record(game, bid(1, 0, 2), entry("join", hand=2, name="Edie")).sheet
    Game.objects.update(snapshot={"format": 0})
    assert Game.objects.get().sheet == sheet


def test_a_renamed_latecomer_keeps_their_name_through_an_undo(game):
    record(game, entry("join", hand=2, name="Eddie"), bid(1, 0, 2))
    edit_game(game_id=game.pk, players=[*FOUR, "Edie"])
    assert record(game, undo()).sheet.names == [*FOUR, "Edie"]


def test_a_bid_makes_as_many_queries_after_many_entries_as_after_none(game):
    with CaptureQueriesContext(connection) as early:
        record(game, bid(1, 0, 1))
    record(game, *(adjust(1, 0, 1) for _ in range(200)))
    with CaptureQueriesContext(connection) as late:
        record(game, bid(1, 1, 1))
    assert len(late) == len(early)


def test_a_game_has_a_limit_of_entries(game, monkeypatch):
    monkeypatch.setattr(write, "MOST_ENTRIES", 1)
    with pytest.raises(TooLargeError):
        record(game, bid(1, 0, 1), bid(1, 1, 1))


@pytest.mark.django_db(transaction=True)
def test_a_change_is_announced_only_once_it_is_committed(game):
    heard = []

    def listen(game_id, **_):
        heard.append((game_id, connection.in_atomic_block))

    game_changed.connect(listen)
    record(game, bid(1, 0, 1))
    with pytest.raises(ConflictError):
        record(game, bid(1, 0, 2))
    game_changed.disconnect(listen)
    assert heard == [(game.pk, False)]


@pytest.mark.django_db(transaction=True)
def test_racing_writers_lose_nothing_and_one_bid_wins(game):
    def writer(number):
        try:
            for _ in range(10):
                record(game, adjust(1, 0, 1))
            with suppress(ConflictError):
                record(game, bid(1, 0, number))
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(writer, range(8)))
    stored = Game.objects.get()
    assert (stored.version, stored.sheet.totals[0]) == (81, 80)
    assert stored.replay() == stored.sheet
