"""Points for so many bids made, or missed, in a row. Sitting out doesn't break a run."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from scorekeeper.rules.i18n import gettext as _
from scorekeeper.rules.phrases import signed

from .rule import Rule

if TYPE_CHECKING:
    from scorekeeper.rules.hand import Hand


class Streak(Rule):
    settings = ("streak",)

    @property
    def in_force(self) -> bool:
        return self.rules.streak is not None and self.rules.bids

    def carry(self, hand: Hand, earlier: Sequence[Hand]) -> Hand:
        seats = hand.order if hand.complete else ()
        earned = {seat: points for seat in seats if (points := self._earns(hand, seat, earlier))}
        return hand if earned == hand.streaks else replace(hand, streaks=earned)

    def _earns(self, hand: Hand, seat: int, earlier: Sequence[Hand]) -> int:
        length, if_made, if_missed = self.rules.streak or (0, 0, 0)
        made = hand.made(seat)
        if not (points := if_made if made else if_missed):
            return 0
        played = (one for one in reversed(earlier) if one.complete and seat in one.order)
        for _before in range(length - 1):
            one = next(played, None)
            # A run starts again once it has been paid.
            if one is None or seat in one.streaks or one.made(seat) != made:
                return 0
        return points

    def score(self, hand: Hand, seat: int, points: int) -> int:
        return points + hand.streaks.get(seat, 0)

    def sentences(self, names: Sequence[str]) -> list[str]:
        length, made, missed = self.rules.streak or (0, 0, 0)
        sentence = _("%(length)d in a row: %(made)s if made, %(missed)s if missed.")
        return [sentence % {"length": length, "made": signed(made), "missed": signed(missed)}]
