"""The games that we know by name. A preset is only a set of rules."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from .i18n import gettext_noop

FEWEST_PLAYERS, MOST_PLAYERS = 2, 12
_COUNTS = range(FEWEST_PLAYERS, MOST_PLAYERS + 1)


@dataclass(frozen=True)
class ByPlayers:
    """A rule whose value depends on how many are playing."""

    values: Mapping[int, object]


DEFAULTS: Mapping[str, object] = {
    "pack": 52,
    "ladder": "down-up",
    "top": ByPlayers({players: 10 if players <= 4 else 7 for players in _COUNTS}),
    "trumps": "turned",
    "hook": True,
    "scoring": "exact-only",
    "forehead": False,
    "blind_rounds": [],
    "blind_cards": None,
    "all_bonus": 0,
    "none_bonus": 0,
    "lowest_wins": False,
}


@dataclass(frozen=True)
class Preset:
    name: str
    usual_players: range
    changes: Mapping[str, object] = field(default_factory=dict)

    def rules_for(self, players: int) -> dict[str, object]:
        return {
            rule: value.values[players] if isinstance(value, ByPlayers) else value
            for rule, value in {**DEFAULTS, **self.changes}.items()
        }


DEFAULT_PRESET = "oh-hell"
PRESETS = {
    "oh-hell": Preset(gettext_noop("Oh Hell"), range(3, 8)),
    "nomination-whist": Preset(
        gettext_noop("Nomination Whist"),
        range(3, 8),
        {"trumps": ["hearts", "diamonds", "clubs", "spades", "none"]},
    ),
    "stiche-raten": Preset(
        gettext_noop("Stiche-Raten"),
        range(3, 7),
        {"pack": 64, "ladder": "up-down", "top": 10, "hook": False, "scoring": "trick-points"},
    ),
    "wizard": Preset(
        gettext_noop("Wizard"),
        range(3, 7),
        {
            "pack": 60,
            "ladder": "up",
            "top": ByPlayers({players: 60 // players for players in _COUNTS}),
            "hook": False,
            "scoring": "wizard",
        },
    ),
}
