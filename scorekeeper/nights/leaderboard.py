"""A night's standings, added up from the results of its games."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby
from typing import Any
from uuid import UUID

from django.db.models import Count, F, Max, QuerySet, Sum

from scorekeeper.games.models import Status
from scorekeeper.leagues.models import League, Ranking
from scorekeeper.standings.models import Result
from scorekeeper.standings.tally import Rating, rate, worth_of

from .attendance import sides_here
from .models import Night, NightQuerySet

_Here = tuple[tuple[UUID, str], ...]
_FIGURES = (
    *("game_id", "player_id", "place", "opponents", "tied", "partners", "total", "lowest_wins"),
    *("team", "team_place", "teams_tied"),
)


@dataclass(eq=False)
class Standing:
    """`final_place` is set for a finalist. `merit` is the score, signed so that more is better."""

    player_id: UUID
    name: str
    place: int = 0
    played: int = 0
    points: float = 0
    score: int = 0
    merit: int = 0
    final_place: int | None = None
    rating: Rating = field(default_factory=Rating)

    @property
    def claim(self) -> tuple[float, ...]:
        """Less is better. Equal claims share a place."""
        final = self.final_place
        return final is None, final or 0, not self.played, -self.points, -self.merit


def leaderboard(night: Night) -> Sequence[Standing]:
    """Return all who have played or are here, best first."""
    here = tuple((player.pk, player.name) for side in sides_here(night) for player in side)
    over = night.tables.exclude(game__status=Status.PLAYING)
    stamp = over.aggregate(Count("pk"), Sum("game__version"), Max("game__changed_at"))
    return _leaderboard(night, here, (night.revision, *stamp.values()))


# Live pages are drawn after every bid, and a bid changes no result.
@lru_cache(maxsize=32)
def _leaderboard(night: Night, here: _Here, stamp: object) -> Sequence[Standing]:
    return tuple(_ranked(night, list(_results([night])), here))


def winners(standings: Iterable[Standing]) -> list[Standing]:
    return [one for one in standings if one.place == 1 and one.played]


def winners_of(nights: NightQuerySet) -> dict[UUID, list[Standing]]:
    """Return the winners of each of these nights that is over."""
    over = nights.exclude(pk__in=nights.unfinished().values("pk"))
    results = defaultdict(list)
    for result in _results(over):
        results[result.night].append(result)
    return {night.pk: winners(_ranked(night, results[night.pk])) for night in over}


def nights_won(won: dict[UUID, list[Standing]]) -> list[tuple[str, int]]:
    counts = Counter(winner.name for some in won.values() for winner in some)
    return sorted(counts.items(), key=lambda count: (-count[1], count[0]))


def _results(nights: Iterable[Night]) -> QuerySet[Result, Any]:
    results = Result.objects.filter(game__night_table__night__in=nights).annotate(
        night=F("game__night_table__night"),
        is_final=F("game__night_table__is_final"),
        name=F("player__name"),
    )
    in_order = results.order_by("game__night_table__round", "game__night_table__number", "pk")
    return in_order.values_list("night", "is_final", "name", *_FIGURES, named=True)


def _ranked(night: Night, results: Sequence[Any], here: _Here = ()) -> list[Standing]:
    rows = {player_id: Standing(player_id, name) for player_id, name in here}
    reckoning = League(ranking=night.ranking or Ranking.SHARE, place_points=night.place_points)
    for _game, group in groupby(results, lambda result: result.game_id):
        table = list(group)
        if table[0].is_final:
            for row in rows.values():
                row.final_place = None
        for result in table:
            row = rows.get(result.player_id) or Standing(result.player_id, result.name)
            rows[row.player_id] = row
            row.played += 1
            row.points += worth_of(result, reckoning)
            row.score += result.total
            row.merit += -result.total if result.lowest_wins else result.total
            if result.is_final:
                row.final_place = result.place
        if night.ranking == Ranking.RATING:
            _rate([rows[result.player_id] for result in table], table)
    for row in rows.values():
        # Rounded so that equal points share a place, whatever order they were added in.
        row.points = round(_points(night, row), 9)
    ranked = sorted(rows.values(), key=lambda row: (row.claim, row.name.casefold()))
    first_at: dict[tuple[float, ...], int] = {}
    for place, row in enumerate(ranked, 1):
        row.place = first_at.setdefault(row.claim, place)
    return ranked


def _rate(rows: Sequence[Standing], table: Sequence[Any]) -> None:
    places, teams = [result.place for result in table], [result.team for result in table]
    for row, rating in zip(rows, rate([row.rating for row in rows], places, teams), strict=True):
        row.rating = rating


def _points(night: Night, row: Standing) -> float:
    match night.ranking:
        case "":
            return row.points / 100
        case Ranking.SHARE:
            return row.points / max(row.played, 1)
        case Ranking.RATING:
            return row.rating.ordinal
    return float(row.points)
