"""A player may multiply their own hand, made or missed. A team's is multiplied once."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from scorekeeper.rules.i18n import gettext as _
from scorekeeper.rules.i18n import ngettext

from .rule import Rule

if TYPE_CHECKING:
    from scorekeeper.rules.hand import Hand


class Doubling(Rule):
    settings = ("doubling",)
    has_keys = True

    @property
    def in_force(self) -> bool:
        return self.rules.doubling is not None and self.rules.bids

    def dealt(self, hand: Hand) -> Hand:
        return replace(hand, doubled=tuple(seat for seat in hand.doubled if seat in hand.order))

    def score(self, hand: Hand, seat: int, points: int) -> int:
        doubles = any(member in hand.doubled for member in hand.side(seat))
        return points * self._times if doubles else points

    def mark(self, hand: Hand, seat: int) -> str:
        return f"×{self._times}" if seat in hand.doubled else ""

    @property
    def _times(self) -> int:
        return self.rules.doubling.times if self.rules.doubling else 1

    def sentences(self, names: Sequence[str]) -> list[str]:
        said = _("A player may double: their hand then counts × %(times)d, made or missed.")
        sentences = [said % {"times": self._times}]
        if most := self.rules.doubling and self.rules.doubling.most:
            limit = ngettext(
                "Each may do so %(most)d time in a game.",
                "Each may do so %(most)d times in a game.",
                most,
            )
            sentences.append(limit % {"most": most})
        return sentences

    def legend(self, names: Sequence[str]) -> str:
        return _("×%(times)d beside a bid marks a doubled hand.") % {"times": self._times}
