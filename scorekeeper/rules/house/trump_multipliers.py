"""A hand with certain trumps counts several times. Until they are noted, it counts once."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from scorekeeper.rules.i18n import gettext as _
from scorekeeper.rules.phrases import listed
from scorekeeper.rules.trumps import trump_name

from .rule import Rule

if TYPE_CHECKING:
    from scorekeeper.rules.hand import Hand


class TrumpMultipliers(Rule):
    settings = ("trump_multipliers",)
    has_keys = True
    is_foreseeable = False

    @property
    def in_force(self) -> bool:
        return bool(self.rules.trump_multipliers) and self.rules.bids

    def multiplier(self, hand: Hand) -> int:
        return int(dict(self.rules.trump_multipliers).get(hand.trump or "", 1))

    def announcement(self, hand: Hand) -> str:
        if hand.trump is None:
            return _("Note the trumps: the points depend on them.")
        times = self.multiplier(hand)
        return _("With these trumps, points × %(times)s.") % {"times": times} if times > 1 else ""

    def sentences(self, names: Sequence[str]) -> list[str]:
        each = [
            f"{trump_name(trump, self.rules.suits)} × {times}"
            for trump, times in self.rules.trump_multipliers
        ]
        return [_("Hands count more with these trumps: %(trumps)s.") % {"trumps": listed(each)}]
