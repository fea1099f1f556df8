"""All that a user can say about a reading before it is stored."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Any, Literal, Self, get_args

from django.utils.translation import gettext as _

from scorekeeper.exchange.jobs import MOST_GAMES
from scorekeeper.exchange.reading import Choices
from scorekeeper.rules import values
from scorekeeper.rules.names import name_key, read_name

Totals = Literal["recorded", "recomputed"]
TOTALS: tuple[Totals, ...] = get_args(Totals)


@dataclass(frozen=True)
class GameCorrection:
    played_on: date | None = None
    totals: Totals | None = None
    skip: bool = False


@dataclass(frozen=True)
class Corrections:
    """`players` goes by the key of the sheet's name, and `games` by their number, from 1."""

    choices: Choices = field(default_factory=Choices)
    totals: Totals = "recorded"
    undated: date | None = None
    lowest_wins: bool | None = None
    players: Mapping[str, str] = field(default_factory=dict)
    games: Mapping[int, GameCorrection] = field(default_factory=dict)

    @classmethod
    def from_json(cls, value: object) -> Self:
        known = ("choices", "totals", "undated", "lowest_wins", "players", "games")
        given = _given(value, "corrections", known)
        players = given.get("players", {})
        if not isinstance(players, dict):
            raise values.refuse("players", _("Give an object."))
        games = values.items(given.get("games", []), "games", 0, MOST_GAMES)
        lowest_wins = given.get("lowest_wins")
        return cls(
            choices=Choices.from_json(given.get("choices", {})),
            totals=values.one_of(given.get("totals", "recorded"), "totals", TOTALS),
            undated=values.day(given["undated"], "undated") if "undated" in given else None,
            lowest_wins=None if lowest_wins is None else values.flag(lowest_wins, "lowest_wins"),
            players={
                name_key(read_name(written, "players")): read_name(name, "players")
                for written, name in players.items()
            },
            games=dict(map(_read_game, games)),
        )


def _given(value: object, name: str, known: tuple[str, ...]) -> dict[str, Any]:
    return {k: item for k, item in values.record(value, name, known).items() if item is not None}


def _read_game(value: object) -> tuple[int, GameCorrection]:
    given = _given(value, "games", ("number", "played_on", "totals", "skip"))
    return values.whole(given.get("number"), "number", 1, MOST_GAMES), GameCorrection(
        played_on=values.day(given["played_on"], "played_on") if "played_on" in given else None,
        totals=values.one_of(given["totals"], "totals", TOTALS) if "totals" in given else None,
        skip=values.flag(given.get("skip", False), "skip"),
    )
