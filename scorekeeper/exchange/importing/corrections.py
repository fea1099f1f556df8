"""All that a user can say about a reading before it is stored."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from datetime import date
from typing import Literal, Self, get_args

from django.utils.translation import gettext as _

from scorekeeper.exchange.jobs import MOST_GAMES
from scorekeeper.exchange.reading import Choices
from scorekeeper.exchange.reading.choices import given_in
from scorekeeper.rules import values
from scorekeeper.rules.names import name_key, read_name

Totals = Literal["recorded", "recomputed"]
TOTALS: tuple[Totals, ...] = get_args(Totals)


@dataclass(frozen=True)
class GameCorrection:
    played_on: date | None = None
    totals: Totals | None = None
    skip: bool = False
    replace: bool | None = None


@dataclass(frozen=True)
class Corrections:
    """`players` goes by the key of the sheet's name, and `games` by their number, from 1.

    `replace` is whether a corrected game takes the place of the stored one, or is added beside it.
    """

    choices: Choices = field(default_factory=Choices)
    totals: Totals = "recorded"
    undated: date | None = None
    lowest_wins: bool | None = None
    players: Mapping[str, str] = field(default_factory=dict)
    games: Mapping[int, GameCorrection] = field(default_factory=dict)
    replace: bool | None = None

    @classmethod
    def from_json(cls, value: object) -> Self:
        given = given_in(value, "corrections", [one.name for one in fields(cls)])
        players = given.get("players", {})
        if not isinstance(players, dict):
            raise values.refuse("players", _("Give an object."))
        games = values.items(given.get("games", []), "games", 0, MOST_GAMES)
        return cls(
            choices=Choices.from_json(given.get("choices", {})),
            totals=values.one_of(given.get("totals", "recorded"), "totals", TOTALS),
            undated=values.day(given["undated"], "undated") if "undated" in given else None,
            **{key: values.flag(given[key], key) for key in {"lowest_wins", "replace"} & {*given}},
            players={
                name_key(read_name(written, "players")): read_name(name, "players")
                for written, name in players.items()
            },
            games=dict(map(_read_game, games)),
        )


def _read_game(value: object) -> tuple[int, GameCorrection]:
    given = given_in(value, "games", ("number", "played_on", "totals", "skip", "replace"))
    return values.whole(given.get("number"), "number", 1, MOST_GAMES), GameCorrection(
        played_on=values.day(given["played_on"], "played_on") if "played_on" in given else None,
        totals=values.one_of(given["totals"], "totals", TOTALS) if "totals" in given else None,
        **{key: values.flag(given[key], key) for key in {"skip", "replace"} & {*given}},
    )
