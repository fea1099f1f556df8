"""Tells which games of a sheet a league has already, and which correct one that it has."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import groupby
from uuid import UUID

from scorekeeper.exchange import reading
from scorekeeper.exchange.models import ImportedGame
from scorekeeper.leagues.models import League
from scorekeeper.rules.hand import Result
from scorekeeper.rules.names import name_key

Unknown = tuple[reading.Game, Sequence[str], date | None]
Plays = Iterable[tuple[int, Mapping[int, int | None], Mapping[int, Result | None]]]


@dataclass(frozen=True, slots=True)
class _Likeness:
    """Digests that don't depend on the order of the seats. Totals alone have no `play`."""

    play: str | None
    totals: str


@dataclass(frozen=True, slots=True)
class Stored:
    """A game of the league that the sheet seems to correct. `totals` are with names."""

    id: UUID
    played_on: date
    totals: list[tuple[str, int]]


class Repeats:
    """Each stored game answers for one of the sheet's, so two like games of a night both count."""

    def __init__(self, league: League, days: Collection[date]) -> None:
        self._league = league
        self._taken: set[UUID] = set()
        self._by_day: dict[date | None, list[Stored]] = defaultdict(list)
        self._by_source: dict[str, list[UUID]] = defaultdict(list)
        self._by_play: dict[tuple[date, str | None], list[UUID]] = defaultdict(list)
        self._by_totals: dict[tuple[date, str, bool], list[UUID]] = defaultdict(list)
        self._by_table: dict[tuple[date, frozenset[str]], set[UUID]] = defaultdict(set)
        imported = ImportedGame.objects.filter(game__league=league)
        self._imported = {one.game_id: one for one in imported}
        for one in self._imported.values():
            self._by_source[one.source].append(one.game_id)
        if not days:
            return
        days = {*days, *map(_swapped, days)}
        for game in league.games.filter(played_on__range=(min(days), max(days))).iterator(200):
            if game.played_on in days and (sheet := game.sheet).has_scores:
                plays = [(h.cards, h.bids, h.tricks) for h in sheet.hands if h.complete and h.bids]
                like = _likeness(sheet.names, plays, sheet.totals)
                self._by_table[game.played_on, frozenset(map(name_key, sheet.names))].add(game.pk)
                totals = list(zip(sheet.names, sheet.totals, strict=True))
                self._by_day[game.played_on].append(Stored(game.pk, game.played_on, totals))
                self._by_play[game.played_on, like.play].append(game.pk)
                self._by_totals[game.played_on, like.totals, bool(like.play)].append(game.pk)

    def has(self, game: reading.Game, names: Sequence[str], day: date | None) -> bool:
        candidates = [self._by_source[source := source_of(game)]]
        if day:
            like = _likeness(names, _plays(game), game.totals)
            with_hands = (
                self._by_play[day, like.play]
                if like.play
                else self._by_totals[day, like.totals, True]
            )
            candidates += [with_hands, self._by_totals[day, like.totals, False]]
        for game_ids in candidates:
            while game_ids:
                was = self._imported.get(game_id := game_ids.pop())
                # The same bids and tricks with other points is a correction.
                rescored = was and was.source == source and was.totals not in {"", totals_of(game)}
                if game_id not in self._taken and not rescored:
                    self._taken.add(game_id)
                    return True
        return False

    def corrected(self, games: Mapping[int, Unknown]) -> dict[int, Stored]:
        """Pair the games that `has` didn't know with stored ones that nothing answers for."""
        moved: dict[frozenset[object], list[Stored]] = defaultdict(list)
        results = self._league.results.order_by("order")
        rows = results.values_list("game", "game__played_on", "player__name", "total")
        for (pk, day), seats in groupby(rows if games else (), lambda row: row[:2]):
            totals = [(name, total) for *_game, name, total in seats]
            moved[frozenset(totals)].append(Stored(pk, day, totals))
        batches = {self._imported[pk].batch_id for pk in self._taken & self._imported.keys()}
        pairs = []
        for number, (game, names, day) in games.items():
            scores = frozenset(zip(names, game.totals, strict=True))
            for stored in {one.id: one for one in self._by_day[day] + moved[scores]}.values():
                was = self._imported.get(stored.id)
                # Having come with this sheet's other games, it should have been on the sheet.
                missed = was is not None and was.batch_id in batches
                alike = len(scores & {*stored.totals}) / max(len(names), len(stored.totals))
                if stored.played_on == day:
                    fits = alike >= 0.5 or (missed and dict(stored.totals).keys() == set(names))
                elif game.hands and was:
                    fits = was.source == source_of(replace(game, played_on=stored.played_on))
                else:
                    fits = missed or len(names) > 2
                pairs += [(alike, number, stored)] if fits else []
        found: dict[int, Stored] = {}
        taken = set(self._taken)
        for _alike, number, stored in sorted(pairs, key=lambda pair: -pair[0]):
            if number not in found and stored.id not in taken:
                found[number] = stored
                taken.add(stored.id)
        return found

    def resembles(self, names: Sequence[str], day: date) -> bool:
        """Whether a game that nothing on the sheet answers for has these players and this day.

        That is what a corrected figure looks like, and so does a date read the other way round.
        """
        table = frozenset(map(name_key, names))
        return any(self._by_table[one, table] - self._taken for one in (day, _swapped(day)))


def _swapped(day: date) -> date:
    return day.replace(month=day.day, day=day.month) if day.day <= 12 else day


def source_of(game: reading.Game) -> str:
    like = _likeness(game.players, _plays(game), game.totals)
    return _digest([str(game.played_on), like.play or like.totals])


def totals_of(game: reading.Game) -> str:
    return _likeness(game.players, (), game.totals).totals


def _plays(game: reading.Game) -> Plays:
    return [(h.cards, dict(enumerate(h.bids)), dict(enumerate(h.tricks))) for h in game.hands]


def _likeness(names: Sequence[str], plays: Plays, totals: Sequence[int | None]) -> _Likeness:
    seats = sorted((name_key(name), seat) for seat, name in enumerate(names))
    hands = [
        [cards, [(key, bids[s], tricks.get(s)) for key, s in seats if bids.get(s) is not None]]
        for cards, bids, tricks in plays
    ]
    return _Likeness(
        _digest(hands) if hands else None, _digest([(key, totals[s]) for key, s in seats])
    )


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()
