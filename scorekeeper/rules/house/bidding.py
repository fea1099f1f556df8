"""Another order of bidding: the dealer first, or everyone at once."""

from __future__ import annotations

from typing import TYPE_CHECKING

from scorekeeper.rules.i18n import gettext as _

from .rule import Rule

if TYPE_CHECKING:
    from scorekeeper.rules.hand import Hand


class Bidding(Rule):
    settings = ("bidding",)

    @property
    def in_force(self) -> bool:
        return self.rules.bidding != "in-turn"

    @property
    def bids_in_turn(self) -> bool:
        return self.rules.bidding != "together"

    def bidding_order(self, order: tuple[int, ...]) -> tuple[int, ...]:
        return (*order[-1:], *order[:-1]) if self.rules.bidding == "dealer-first" else order

    def reminder(self, hand: Hand) -> str:
        at_once = self.rules.bids and not self.bids_in_turn
        return _("Everyone shows their bid at once.") if at_once else ""
