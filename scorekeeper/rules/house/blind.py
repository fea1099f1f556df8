"""Hands after the ladder that are bid unseen, and count double or fourfold."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from scorekeeper.rules.i18n import gettext as _
from scorekeeper.rules.phrases import cards_phrase, listed
from scorekeeper.rules.settings import BLIND_MULTIPLIERS

from .rule import Rule

if TYPE_CHECKING:
    from scorekeeper.rules.hand import Hand


class Blind(Rule):
    settings = ("blind_rounds",)

    def multiplier(self, hand: Hand) -> int:
        return BLIND_MULTIPLIERS.get(hand.blindness or "", 1)

    def announcement(self, hand: Hand) -> str:
        if hand.blindness == "double-blind":
            return _("Double-blind hand: never look at your cards. Points × 4.")
        said = _("Blind hand: bid before you look at your cards. Points × 2.")
        return said if hand.blindness else ""

    def sentences(self, names: Sequence[str]) -> list[str]:
        kinds = {"blind": _("a blind hand (× 2)"), "double-blind": _("a double-blind hand (× 4)")}
        sentence = _("To finish, with %(cards)s: %(hands)s.") % {
            "cards": cards_phrase(self.rules.blind_cards),
            "hands": listed([kinds[kind] for kind in self.rules.blind_rounds]),
        }
        return [sentence] if self.rules.bids else []

    def without(self) -> str:
        return _("No blind hands.") if self.rules.bids and not self.rules.endless else ""
