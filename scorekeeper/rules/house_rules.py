"""The values of the settings that are more than one number or word, and how they are read."""

from collections.abc import Sequence
from typing import NamedTuple, cast

from . import values
from .errors import InvalidError
from .i18n import gettext as _
from .i18n import gettext_noop
from .kinds import ListOf, Maybe, Number, Part, Record, Text
from .phrases import signed

BIDDING_LABELS = {
    "in-turn": gettext_noop("Dealer last"),
    "dealer-first": gettext_noop("Dealer first"),
    "together": gettext_noop("All at once"),
}
TIE_LABELS = {
    "shared": gettext_noop("Share the place"),
    "most-made": gettext_noop("Most bids made"),
    "extra-hand": gettext_noop("Another hand"),
}
BIDDINGS = tuple(BIDDING_LABELS)
TIE_BREAKS = tuple(TIE_LABELS)
SEATINGS = ("opposite", "alternate")
EACH_PLAYER = "players"
MOST_EXTRAS, MOST_OF_AN_EXTRA, LONGEST_EXTRA_NAME = 6, 40, 30
LONGEST_STREAK = 100

Teams = tuple[tuple[int, ...], ...]


class Streak(NamedTuple):
    length: int
    made: int
    missed: int


class Extra(NamedTuple):
    """Something counted in a hand. `most` is how many of it one player can have."""

    name: str
    points: int
    most: int


class Saboteur(NamedTuple):
    points: int
    less: str


POINTS = Number(-values.MOST_POINTS, values.MOST_POINTS, signed)
STREAK = Record(
    Streak,
    length=Part(Number(1, LONGEST_STREAK), gettext_noop("Hands in a row for a streak")),
    made=Part(POINTS, gettext_noop("Points if all were made"), default=0),
    missed=Part(POINTS, gettext_noop("Points if all were missed"), default=0),
)
_EXTRA = Record(
    Extra,
    name=Part(Text(LONGEST_EXTRA_NAME)),
    points=Part(POINTS),
    most=Part(Number(1, MOST_OF_AN_EXTRA)),
)
EXTRAS = ListOf(_EXTRA, 0, MOST_EXTRAS)
SABOTEUR = Record(
    Saboteur,
    points=Part(POINTS, gettext_noop("A saboteur's points")),
    less=Part(Text(LONGEST_EXTRA_NAME), gettext_noop("Less the others' count of")),
)


def read_points(value: object, field: str) -> int:
    return POINTS.read(value, field, {})


def read_target(value: object) -> int | None:
    if value is None:
        return None
    if (target := read_points(value, "target")) == 0:
        raise InvalidError(_("Everyone starts on 0, so choose another target."), field="target")
    return target


def read_streak(value: object) -> Streak | None:
    return cast("Streak | None", Maybe(STREAK).read(value, "streak", {}))


def read_teams(value: object, players: int) -> Teams | None:
    """Check that every seat is in one team, or make the teams of a seating.

    >>> read_teams([[2, 0], [1, 3]], players=4)
    ((0, 2), (1, 3))
    >>> read_teams("alternate", players=6)
    ((0, 2, 4), (1, 3, 5))
    """
    if value is None:
        return None
    if isinstance(value, str):
        seating = values.one_of(value, "teams", SEATINGS)
        if (made := _seated(seating, players)) is None:
            problem = _(
                "That seating needs 4, 6, 8, 10 or 12 players. "
                "Under “House rules”, choose other teams or none."
            )
            raise InvalidError(problem, field="teams")
        return made
    if isinstance(value, list | tuple) and all(isinstance(team, list | tuple) for team in value):
        teams = tuple(tuple(sorted(values.whole(s, "teams") for s in team)) for team in value)
        seated = sorted(seat for team in teams for seat in team)
        if len(teams) > 1 and all(teams) and seated == list(range(len(seated))):
            if len(seated) == players:
                return teams
            problem = _(
                "These teams are for %(seats)d players, not %(players)d. "
                "Under “House rules”, choose other teams or none."
            )
            raise InvalidError(problem % {"seats": len(seated), "players": players}, field="teams")
    problem = _("Make two teams or more, with each of the %(players)d players in exactly one.")
    raise InvalidError(problem % {"players": players}, field="teams")


def seating_of(teams: Sequence[Sequence[int]]) -> str | None:
    """Return the seating that makes these teams. For four players, both do."""
    given, players = tuple(map(tuple, teams)), sum(map(len, teams))
    return next((seating for seating in SEATINGS if given == _seated(seating, players)), None)


def _seated(seating: str, players: int) -> Teams | None:
    if players < 4 or players % 2:
        return None
    count = players // 2 if seating == "opposite" else 2
    return tuple(tuple(range(first, players, count)) for first in range(count))


def read_extras(value: object) -> tuple[Extra, ...]:
    extras = () if value is None else EXTRAS.read(value, "extras", {})
    names = {extra.name.casefold() for extra in extras}
    if "" in names or len(names) < len(extras):
        raise InvalidError(_("Give each extra a name of its own."), field="extras")
    return extras


def read_saboteur(value: object, extras: tuple[Extra, ...]) -> Saboteur | None:
    if value is None:
        return None
    given = values.record(value, "saboteur", Saboteur._fields)
    if given.get("less") not in [extra.name for extra in extras]:
        problem = _("Name one of the extras as what the saboteur loses points for.")
        raise InvalidError(problem, field="saboteur")
    return Saboteur(read_points(given.get("points"), "saboteur.points"), given["less"])
