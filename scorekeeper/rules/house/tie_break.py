"""A tie goes to whoever made more bids, or first place is played off."""

from __future__ import annotations

from typing import TYPE_CHECKING

from scorekeeper.rules.i18n import gettext as _

from .rule import Rule

if TYPE_CHECKING:
    from scorekeeper.rules.hand import Hand
    from scorekeeper.rules.sheet import Sheet


class TieBreak(Rule):
    settings = ("tie_break",)

    @property
    def in_force(self) -> bool:
        return self.rules.tie_break != "shared"

    @property
    def hands_at_once(self) -> int:
        return int(self.rules.tie_break == "extra-hand")

    def is_tied(self, sheet: Sheet, played: int) -> bool:
        if not self.hands_at_once:
            return False
        totals = sheet.running_totals[played - 1]
        seats = [n for n, seat in enumerate(sheet.seats) if (seat.joins or 1) <= played]
        best = max(self.rules.merit(totals[seat]) for seat in seats)
        first = (seat for seat in seats if self.rules.merit(totals[seat]) == best)
        return len({self.rules.team_of(seat) for seat in first}) > 1

    def wants_more(self, sheet: Sheet) -> bool:
        return self.is_tied(sheet, len(sheet.hands))

    def claim(self, sheet: Sheet, seat: int) -> int:
        if self.rules.tie_break != "most-made":
            return 0
        return sum(hand.made(seat) for hand in sheet.hands if hand.complete)

    def announcement(self, hand: Hand) -> str:
        added = hand.number > len(self.rules.sizes) and not self.rules.endless
        return _("First place is tied, so there is one more hand.") if added else ""
