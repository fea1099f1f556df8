"""A player's running figures, and what one more game does to them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Self
from uuid import UUID

from django.db.models import QuerySet
from openskill.models import BradleyTerryFull

from scorekeeper.leagues.models import League, Player, Ranking

from .models import Result

FORM_GAMES = 5
PROVISIONAL_GAMES = 5

# With Plackett-Luce, openskill's default, third place can gain more than two tied winners.
_MODEL = BradleyTerryFull()


@dataclass(frozen=True)
class Rating:
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    games: int = 0

    @property
    def ordinal(self) -> float:
        return float(_MODEL.rating(self.mu, self.sigma).ordinal())

    @property
    def provisional(self) -> bool:
        return self.games < PROVISIONAL_GAMES


@dataclass(frozen=True)
class Tally:
    """`best` holds the highest worths, if the league counts only so many games.

    `scores` maps each kind of game to how many were played and their total. `skill` is the rating,
    which always runs over the whole career.
    """

    played: int = 0
    wins: int = 0
    hands: int = 0
    made: int = 0
    worth: float = 0
    best: Sequence[float] = ()
    form: Sequence[int] = ()
    scores: dict[str, Sequence[int]] = field(default_factory=dict)
    skill: Sequence[float] = ()

    @property
    def rating(self) -> Rating:
        return Rating(self.skill[0], self.skill[1], int(self.skill[2])) if self.skill else Rating()

    def after(self, result: Result, rating: Rating, league: League) -> Self:
        worth = worth_of(result, league)
        games, score = self.scores.get(result.kind, (0, 0))
        return type(self)(
            played=self.played + 1,
            wins=self.wins + (result.place == 1),
            hands=self.hands + result.hands,
            made=self.made + result.made,
            worth=self.worth + worth,
            best=sorted([*self.best, worth], reverse=True)[: league.best_games or 0],
            form=[*self.form, result.team_place][-FORM_GAMES:],
            scores=self.scores | {result.kind: [games + 1, score + result.total]},
            skill=[rating.mu, rating.sigma, rating.games],
        )

    def points(self, league: League) -> float:
        counted = len(self.best) or self.played
        points = sum(self.best) if self.best else self.worth
        # Rounded so that equal points share a place, whatever order they were added in.
        return round(points / counted if league.ranking == Ranking.SHARE else points, 6)


def worth_of(result: Result, league: League) -> float:
    """Return what one game adds to a player's points."""
    beaten = (
        result.opponents - result.tied - (result.place - 1) + (result.tied - result.partners) / 2
    )
    match league.ranking:
        case Ranking.PLACES:
            place, tied = result.team_place, result.teams_tied
            return float(sum(league.place_points[place - 1 : place + tied]) / (tied + 1))
        case Ranking.WINS:
            return float(result.place == 1)
        case Ranking.SCORE:
            return -result.total if result.lowest_wins else result.total
        case Ranking.SHARE:
            return 100 * beaten / max(result.opponents - result.partners, 1)
    return beaten


def dropped_games(results: QuerySet[Result], league: League) -> set[UUID]:
    """Return the games among one player's results that aren't their best. Of equals, the later."""
    if not league.best_games or league.ranking == Ranking.RATING:
        return set()
    in_order = results.select_related(None).defer("bids", "career", "season").order_by("order")
    best_first = sorted(in_order, key=lambda result: -worth_of(result, league))
    return {result.game_id for result in best_first[league.best_games :]}


def rate(
    ratings: Sequence[Rating], places: Sequence[int], teams: Sequence[int] | None = None
) -> list[Rating]:
    """Return the ratings after a game. Players with the same number in `teams` are partners."""
    members: dict[int, list[int]] = {}
    for player, team in enumerate(teams or range(len(ratings))):
        members.setdefault(team, []).append(player)
    sides = list(members.values())
    rated = _MODEL.rate(
        [[_MODEL.rating(ratings[one].mu, ratings[one].sigma) for one in side] for side in sides],
        ranks=[float(places[side[0]]) for side in sides],
    )
    new = dict(zip(chain(*sides), chain(*rated), strict=True))
    return [Rating(new[one].mu, new[one].sigma, old.games + 1) for one, old in enumerate(ratings)]


def rating_of(player: Player, up_to: str | None = None) -> Rating:
    """Return a player's rating as it stands, or as it stood before the order `up_to`."""
    results = player.results.filter(order__lt=up_to) if up_to else player.results.all()
    career = results.order_by("-order").values_list("career", flat=True).first()
    return Tally(**career or {}).rating
