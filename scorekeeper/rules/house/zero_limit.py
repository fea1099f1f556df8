"""Only so many zero bids in a row. A hand that someone sits out doesn't break their run."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from scorekeeper.rules.errors import ZeroLimitError
from scorekeeper.rules.i18n import gettext as _
from scorekeeper.rules.i18n import ngettext

from .rule import Rule

if TYPE_CHECKING:
    from scorekeeper.rules.hand import Hand
    from scorekeeper.rules.sheet import Sheet


class ZeroLimit(Rule):
    settings = ("zero_limit",)
    flag = ZeroLimitError.code

    @property
    def in_force(self) -> bool:
        return self.rules.zero_limit is not None and self.rules.bids

    def carry(self, hand: Hand, earlier: Sequence[Hand]) -> Hand:
        no_zero = tuple(seat for seat in hand.order if self._has_used_them(seat, earlier))
        return hand if no_zero == hand.no_zero else replace(hand, no_zero=no_zero)

    def _has_used_them(self, seat: int, earlier: Sequence[Hand]) -> bool:
        bids = (one.bids.get(seat) for one in reversed(earlier) if seat in one.order)
        return all(next(bids, None) == 0 for _zero in range(self.rules.zero_limit or 0))

    def barred(self, hand: Hand, seat: int) -> Mapping[int, str]:
        return {0: _("no zero")} if self._denies(hand, seat) else {}

    def _denies(self, hand: Hand, seat: int) -> bool:
        if seat not in hand.no_zero:
            return False
        others_bid = any(bid for other, bid in hand.bids.items() if other != seat)
        hook_leaves_only_zero = hand.hooked and hand.cards == 1 and not others_bid
        return not (hook_leaves_only_zero and seat == hand.order[-1])

    def over(self, hand: Hand) -> list[int]:
        """Return the seats that bid a zero too many."""
        return [s for s in hand.no_zero if hand.bids.get(s) == 0 and self._denies(hand, s)]

    def is_broken(self, hand: Hand) -> bool:
        return bool(self.over(hand))

    def check(self, sheet: Sheet, before: Hand, after: Hand) -> None:
        over = self.over(after)
        for seat in after.order:
            if seat in over and before.bids.get(seat) != 0:
                problem = _("%(name)s has no zero bids left. Bid 1 or more, or record it anyway.")
                raise ZeroLimitError(problem % {"name": sheet.names[seat]})

    def sentences(self, names: Sequence[str]) -> list[str]:
        if not (limit := self.rules.zero_limit):
            return [_("Nobody may bid 0, unless there is no other bid.")]
        sentence = ngettext(
            "At most %(limit)d zero bid in a row, unless there is no other bid.",
            "At most %(limit)d zero bids in a row, unless there is no other bid.",
            limit,
        )
        return [sentence % {"limit": limit}]
