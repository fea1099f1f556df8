"""The hook: the last bidder may not make the bids add up to the tricks, so someone must miss."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from scorekeeper.rules.errors import HookError
from scorekeeper.rules.i18n import gettext as _

from .rule import Rule

if TYPE_CHECKING:
    from scorekeeper.rules.hand import Hand
    from scorekeeper.rules.sheet import Sheet


class Hook(Rule):
    settings = ("hook", "hook_from")
    flag = HookError.code

    @property
    def in_force(self) -> bool:
        return self.rules.hook and self.rules.bids and self.rules.bidding != "together"

    def holds_in(self, hand: Hand) -> bool:
        return hand.cards >= self.rules.hook_from and hand.dealer is not None and self.in_force

    def denied(self, hand: Hand) -> int | None:
        """Return the bid that the next bidder may not make."""
        rest = hand.cards - sum(hand.bids.values())
        return rest if rest >= 0 and len(hand.to_bid) == 1 and self.holds_in(hand) else None

    def barred(self, hand: Hand, seat: int) -> Mapping[int, str]:
        return {} if (bid := self.denied(hand)) is None else {bid: _("the hook")}

    def is_broken(self, hand: Hand) -> bool:
        return sum(hand.bids.values()) == hand.cards and not hand.to_bid and self.holds_in(hand)

    def check(self, sheet: Sheet, before: Hand, after: Hand) -> None:
        stood = (before.cards, before.bids) == (after.cards, after.bids) and self.is_broken(before)
        if stood or not self.is_broken(after):
            return
        facts: dict[str, object] = {"hand": after.number, "cards": after.cards}
        problem = _(
            "The hook: the bids of hand %(hand)d add up to %(cards)d. "
            "Change one, or record it anyway."
        )
        bid = self.denied(before)
        if bid is not None and bid == after.bids.get(before.to_bid[0]):
            facts |= {"name": sheet.names[before.to_bid[0]], "bid": bid}
            problem = _(
                "The hook: %(name)s can't bid %(bid)d, as the bids would add up to %(cards)d."
            )
        raise HookError(problem % facts)

    def sentences(self, names: Sequence[str]) -> list[str]:
        sentence = _("The last bidder may not make the bids add up.")
        if self.rules.bidding == "in-turn":
            sentence = _("The dealer may not make the bids add up.")
        return [sentence, *super().sentences(names)]

    def without(self) -> str:
        return "" if any(rule.flag for rule in self.rules.house) else _("Any bid is allowed.")
