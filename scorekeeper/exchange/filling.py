"""Stores many whole games at once. They are judged beforehand, so that the write lock is brief."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Model

from scorekeeper.common.bulk import inserting
from scorekeeper.common.locking import writing
from scorekeeper.games.access import Author
from scorekeeper.games.locking import announce
from scorekeeper.games.models import Entry, Game, Seat, Status, UsedId
from scorekeeper.games.signals import result_changed
from scorekeeper.games.write import Origins, entered, judged
from scorekeeper.leagues.locking import locked_league
from scorekeeper.leagues.models import League, Player
from scorekeeper.leagues.players import player_named
from scorekeeper.rules import entries as kinds
from scorekeeper.rules.log import Log
from scorekeeper.rules.names import name_key
from scorekeeper.rules.sheet import Sheet
from scorekeeper.standings import ledger
from scorekeeper.standings.results import results_of

Entries = Sequence[kinds.Entry] | Callable[[Log], Iterable[kinds.Entry]]

_ENTRIES_AT_ONCE, _GAMES_AT_ONCE = 600, 40


@dataclass(frozen=True)
class WholeGame:
    """A game and its log, with any other rows that refer to it. None of them is stored yet."""

    game: Game
    entries: list[Entry]
    more: list[Model]


def played(
    league: League,
    blank: Sheet,
    entries: Entries,
    author: Author,
    origins: Origins | None = None,
    **fields: Any,
) -> WholeGame:
    """Judge a game's entries as `record` would. `fields`, of its `Game`, are checked already.

    The entries may be made one by one, each from the log as it then stands.
    """
    game = Game(
        league=league, rules=blank.rules.to_json(), first_dealer=blank.first_dealer, **fields
    )
    game.sheet = blank
    if callable(entries):
        outcome = entered(game, log := Log(blank), entries(log), author)
    else:
        outcome = judged(game, entries, author, origins=origins)
    game.sheet = outcome.sheet
    return WholeGame(game, outcome.rows, [])


def in_loads(games: Iterable[WholeGame]) -> Iterator[list[WholeGame]]:
    """Group games into what one short transaction can store."""
    load: list[WholeGame] = []
    for game in games:
        load.append(game)
        if len(load) == _GAMES_AT_ONCE or sum(len(g.entries) for g in load) >= _ENTRIES_AT_ONCE:
            yield load
            load = []
    if load:
        yield load


class Load:
    """Games made ready for a league's tables. That adds any new players to it, and no more."""

    def __init__(self, league: League, games: Sequence[WholeGame]) -> None:
        self._league, self._games = league, [whole.game for whole in games]
        players = _players(league, [name for game in self._games for name in game.sheet.names])
        seats, results = [], []
        for game in self._games:
            table = [players[name] for name in game.sheet.names]
            game.keep(game.sheet.renamed([player.name for player in table]))
            ids = {number: player.pk for number, player in enumerate(table)}
            seats += [
                Seat(game_id=game.pk, number=n, player_id=ids[n], latecomer=seat.joins is not None)
                for n, seat in enumerate(game.sheet.seats)
            ]
            results += results_of(game, ids) if game.counts else []
        self._first = min((result.order for result in results), default=None)
        used = [UsedId(id=game.pk) for game in self._games]
        by_model = defaultdict(list)
        others = [row for whole in games for row in (*whole.entries, *whole.more)]
        for row in (*used, *self._games, *seats, *results, *others):
            by_model[type(row)].append(row)
        self._inserts = [inserting(rows) for rows in by_model.values()]

    def save(self) -> None:
        with writing():
            for insert in self._inserts:
                insert.execute()
            if self._first:
                ledger.mark_stale(self._league.pk, self._first)
            for game in self._games:
                if game.status != Status.PLAYING:
                    result_changed.send(Game, game=game)
                announce(game.pk)


def _players(league: League, names: Sequence[str]) -> dict[str, Player]:
    keys = {name: name_key(name) for name in dict.fromkeys(names)}
    known = {player.key: player for player in league.players.filter(key__in=keys.values())}
    for name, key in keys.items():
        if key not in known:
            with locked_league(league.pk):
                known[key] = player_named(league, name)
    return {name: known[key] for name, key in keys.items()}
