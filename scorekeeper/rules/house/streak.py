"""Points for so many bids made, or missed, in a row. Sitting out doesn't break a run."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from typing import TYPE_CHECKING

from scorekeeper.rules import house_rules
from scorekeeper.rules.i18n import gettext as _
from scorekeeper.rules.phrases import cards_phrase, signed

from .rule import Rule

if TYPE_CHECKING:
    from scorekeeper.rules.hand import Hand


class Streak(Rule):
    settings = ("streak",)

    @property
    def in_force(self) -> bool:
        return self.rules.streak is not None and self.rules.bids

    @property
    def _terms(self) -> house_rules.Streak:
        return self.rules.streak or house_rules.Streak(0, 0, 0)

    def carry(self, hand: Hand, earlier: Sequence[Hand]) -> Hand:
        seats = hand.order if hand.complete else ()
        earned = {seat: points for seat in seats if (points := self._earns(hand, seat, earlier))}
        return hand if earned == hand.streaks else replace(hand, streaks=earned)

    def _earns(self, hand: Hand, seat: int, earlier: Sequence[Hand]) -> int:
        streak, made = self._terms, hand.made(seat)
        points = streak.made if made else streak.missed
        if not points or hand.cards < streak.from_:
            return 0
        since = takewhile(lambda one: one.cards >= streak.from_, reversed(earlier))
        played = (one for one in since if one.complete and seat in one.order)
        for _before in range(streak.length - 1):
            one = next(played, None)
            # A run starts again once it has been paid.
            if one is None or seat in one.streaks or one.made(seat) != made:
                return 0
        return points

    def score(self, hand: Hand, seat: int, points: int) -> int:
        return points + hand.streaks.get(seat, 0)

    def sentences(self, names: Sequence[str]) -> list[str]:
        streak = self._terms
        facts = {"length": streak.length, "cards": cards_phrase(streak.from_)}
        facts |= {"made": signed(streak.made), "missed": signed(streak.missed)}
        sentence = _("%(length)d in a row: %(made)s if made, %(missed)s if missed.")
        if not streak.missed:
            sentence = _("%(length)d in a row: %(made)s if made.")
        elif not streak.made:
            sentence = _("%(length)d in a row: %(missed)s if missed.")
        said = [sentence % facts]
        if streak.from_ > 1:
            said.append(_("A hand of fewer than %(cards)s ends every run.") % facts)
        return said
