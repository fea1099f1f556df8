"""What there is to know about one setting. `settings.py` declares them all."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from .i18n import gettext as _
from .kinds import Kind, Maybe, Number, Special
from .limits import FEWEST_PLAYERS, MOST_PLAYERS


class Group(StrEnum):
    HANDS = "hands"
    TRUMPS = "trumps"
    BIDDING = "bidding"
    SCORING = "scoring"
    ENDING = "ending"


@dataclass(frozen=True)
class ByPlayers:
    """A rule whose value depends on how many are playing."""

    values: Mapping[int, object]


def by_players(rule: Callable[[int], object]) -> ByPlayers:
    return ByPlayers({count: rule(count) for count in range(FEWEST_PLAYERS, MOST_PLAYERS + 1)})


@dataclass(frozen=True)
class Setting:
    """`label` and `help` are for the set-up, and `about` is for the API's reference.

    `sentence` reads it back, with its value for any placeholder; a word has one for each choice.
    Scores can be compared only between games that agree in every setting that `affects_score`.
    """

    group: Group
    kind: Kind
    default: Any
    label: str = ""
    help: str = ""
    about: str = ""
    sentence: str | Mapping[str, str] = ""
    affects_score: bool = True

    @property
    def plain_kind(self) -> Kind:
        """Its kind, whether or not it can be null or has a reader of its own."""
        kind = self.kind
        while isinstance(kind, Maybe | Special):
            kind = kind.kind
        return kind

    def say(self, value: Any) -> str:
        """Read a value back, or say nothing of one that is off."""
        if not isinstance(self.sentence, str):
            return _(self.sentence[value]) if value in self.sentence else ""
        if not self.sentence or value == self.default:
            return ""
        kind = self.plain_kind
        said = kind.say(value) if isinstance(kind, Number) else value
        return _(self.sentence) % defaultdict(lambda: said)


def setting(group: Group, kind: Kind, default: Any, *, always: bool = False, **more: Any) -> Any:
    """Declare a field of `Settings`. A stored game may lack it, unless it was `always` there."""
    metadata = {"setting": Setting(group, kind, default, **more)}
    if always:
        return field(metadata=metadata)
    return field(default=kind.trust(default), metadata=metadata)
