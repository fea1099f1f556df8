"""The values of the settings that are more than one number or word, and how they are read."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass, fields, replace
from typing import Any, NamedTuple, cast

from . import values
from .errors import InvalidError
from .i18n import gettext as _
from .i18n import gettext_noop
from .kinds import ListOf, Maybe, Number, Part, Record, Text, Word
from .limits import MOST_CARDS, MOST_HANDS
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
WHEN_LABELS = {
    "always": gettext_noop("Always"),
    "made": gettext_noop("Only with a made bid"),
}
BIDDINGS = tuple(BIDDING_LABELS)
TIE_BREAKS = tuple(TIE_LABELS)
SEATINGS = ("opposite", "alternate")
EACH_PLAYER = "players"
MOST_EXTRAS, MOST_OF_AN_EXTRA, LONGEST_EXTRA_NAME = 12, 40, 30
LONGEST_STREAK = 100
MOST_TIMES = 10

Teams = tuple[tuple[int, ...], ...]


@dataclass(frozen=True)
class _Triple:
    """Programs know these as named tuples of three, and still get just that where it will do."""

    def __getitem__(self, index: int) -> Any:
        return astuple(self)[:3][index]

    def _asdict(self) -> dict[str, Any]:
        given = (one.name for one in fields(self) if getattr(self, one.name) != one.default)
        return {name.removesuffix("_"): getattr(self, name) for name in given}

    _replace = replace


@dataclass(frozen=True)
class Streak(_Triple):
    """A hand of fewer cards than `from_` ends every run."""

    length: int
    made: int
    missed: int
    from_: int = 1


@dataclass(frozen=True)
class Extra(_Triple):
    """Something counted in a hand. One player can have `most` of it, and the table `supply`."""

    name: str
    points: int
    most: int
    when: str = "always"
    supply: int | None = None


class Doubling(NamedTuple):
    """`most` is how many hands of a game each player may double."""

    times: int
    most: int | None


class Saboteur(NamedTuple):
    points: int
    less: str


POINTS = Number(-values.MOST_POINTS, values.MOST_POINTS, signed)
STREAK = Record(
    Streak,
    length=Part(Number(1, LONGEST_STREAK), gettext_noop("Hands in a row for a streak")),
    made=Part(POINTS, gettext_noop("Points if all were made"), default=0),
    missed=Part(POINTS, gettext_noop("Points if all were missed"), default=0),
    **{"from": Part(Number(1, MOST_CARDS), gettext_noop("Fewest cards for a streak"), default=1)},
)
_EXTRA = Record(
    Extra,
    name=Part(Text(LONGEST_EXTRA_NAME)),
    points=Part(POINTS),
    most=Part(Number(1, MOST_OF_AN_EXTRA)),
    when=Part(Word(WHEN_LABELS), default="always"),
    supply=Part(Maybe(Number(1, MOST_OF_AN_EXTRA))),
)
EXTRAS = ListOf(_EXTRA, 0, MOST_EXTRAS)
DOUBLING = Record(
    Doubling,
    times=Part(Number(2, MOST_TIMES), gettext_noop("Times that a doubled hand counts"), default=2),
    most=Part(Maybe(Number(1, MOST_HANDS)), gettext_noop("Most doubles for each player")),
)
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
                "Under “Teams”, choose other teams or none."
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
                "Under “Teams”, choose other teams or none."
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
