"""A league's table, for a season or for all time."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from scorekeeper.leagues.models import League, Player, Ranking, Season

from .ledger import catch_up, latest
from .models import Result
from .models import within as within
from .tally import Tally


@dataclass(frozen=True)
class Row:
    """`place` is None with too few games. `movement` is the places gained in the last game."""

    player: Player
    tally: Tally
    place: int | None
    movement: int | None
    points: float
    average_score: float | None

    @property
    def made_share(self) -> int | None:
        return round(100 * self.tally.made / self.tally.hands) if self.tally.hands else None


@dataclass(frozen=True)
class Table:
    """Average scores are of the `kind` of game played most; `mixed` says that there are others."""

    rows: list[Row]
    games: int
    kind: str | None
    mixed: bool

    @property
    def leaders(self) -> list[Row]:
        return [row for row in self.rows if row.place == 1]


def table_of(league: League, season: Season | None = None, up_to: str | None = None) -> Table:
    """Return the table as it stands, or as it stood after the game with the order `up_to`."""
    catch_up(league)
    results = within(Result.objects.all(), season)
    if up_to:
        results = results.filter(order__lte=up_to)
    games = results.filter(league=league).values_list("number", "order")
    first, last = games.order_by("order").first(), games.order_by("order").last()
    if first is None or last is None:
        return Table([], 0, None, mixed=False)

    scope = "season" if season else "career"
    players: Any = league.players.filter(guest=False).annotate(
        last_order=latest(results, "order"),
        now=latest(results, scope),
        then=latest(results, scope, 1),
    )
    now = {player: Tally(**player.now) for player in players if player.now}
    before = {player: tally for player, tally in now.items() if player.last_order != last[1]}
    before |= {p: Tally(**p.then) for p in now if p.last_order == last[1] and p.then}
    places, old_places = _places(league, now), _places(league, before)

    kinds: Counter[str] = Counter()
    for tally in now.values():
        kinds.update({kind: played for kind, (played, _score) in tally.scores.items()})
    kind = max(sorted(kinds), key=kinds.__getitem__, default=None)

    rows = []
    for player, tally in now.items():
        place, old = places.get(player), old_places.get(player)
        played, score = tally.scores.get(kind or "", (0, 0))
        movement = old - place if old and place else None
        rows.append(
            Row(
                player,
                tally,
                place,
                movement,
                tally.points(league),
                score / played if played else None,
            )
        )
    rows.sort(key=lambda row: (row.place is None, -_merit(league, row.tally), row.player.key))
    return Table(rows, last[0] - first[0] + 1, kind, mixed=len(kinds) > 1)


def _merit(league: League, tally: Tally) -> float:
    return (
        round(tally.rating.ordinal, 6) if league.ranking == Ranking.RATING else tally.points(league)
    )


def _places(league: League, tallies: dict[Player, Tally]) -> dict[Player, int]:
    merits = {
        p: _merit(league, tally)
        for p, tally in tallies.items()
        if tally.played >= league.minimum_games
    }
    first_at: dict[float, int] = {}
    for place, merit in enumerate(sorted(merits.values(), reverse=True), 1):
        first_at.setdefault(merit, place)
    return {player: first_at[merit] for player, merit in merits.items()}
