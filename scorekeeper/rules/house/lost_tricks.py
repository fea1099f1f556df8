"""Some tricks may go to nobody: a Kraken or a bomb destroys them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from scorekeeper.rules.i18n import ngettext

from .rule import Rule

if TYPE_CHECKING:
    from scorekeeper.rules.hand import Hand


class LostTricks(Rule):
    settings = ("lost_tricks",)

    def may_be_lost(self, hand: Hand) -> int:
        return self.rules.lost_tricks

    def sentences(self, names: Sequence[str]) -> list[str]:
        count = self.rules.lost_tricks
        sentence = ngettext(
            "In each hand, %(count)d trick may go to nobody.",
            "In each hand, %(count)d tricks may go to nobody.",
            count,
        )
        return [sentence % {"count": count}]
