"""A bonus for bidding and taking every trick, or none."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .rule import Rule

if TYPE_CHECKING:
    from scorekeeper.rules.hand import Hand


class Bonuses(Rule):
    settings = ("all_bonus", "none_bonus")

    def worth(self, hand: Hand, bid: int, tricks: int, points: int) -> int:
        if bid != tricks or hand.cards == 1:
            return points
        return points + {hand.cards: self.rules.all_bonus, 0: self.rules.none_bonus}.get(bid, 0)
