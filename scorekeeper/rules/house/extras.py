"""Things that are counted in each hand, such as bonus cards. Partners share theirs."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from scorekeeper.rules.errors import InvalidError
from scorekeeper.rules.house_rules import Extra
from scorekeeper.rules.i18n import gettext as _
from scorekeeper.rules.phrases import signed

from .rule import Rule

if TYPE_CHECKING:
    from scorekeeper.rules.hand import Hand


class Extras(Rule):
    settings = ("extras", "bids")
    has_keys = True

    @property
    def in_force(self) -> bool:
        return bool(self.rules.extras) or not self.rules.bids

    def check_settings(self) -> None:
        if not self.rules.extras:
            problem = _("With no bids, there is nothing to score. Add an extra to count.")
            raise InvalidError(problem, field="extras")
        if not self.rules.bids and any(extra.when == "made" for extra in self.rules.extras):
            problem = _("With no bids, no bid is ever made. Let every extra always count.")
            raise InvalidError(problem, field="extras")

    def dealt(self, hand: Hand) -> Hand:
        kept = {key: count for key, count in hand.extras.items() if key[0] in hand.order}
        return replace(hand, extras=kept)

    def score(self, hand: Hand, seat: int, points: int) -> int:
        return points + sum(
            extra.points * hand.extras.get((member, extra.name), 0)
            for extra in self.rules.extras
            if extra.when == "always" or hand.made(seat)
            for member in hand.side(seat)
        )

    def to_count(self, hand: Hand, seats: list[int]) -> list[int]:
        names = [extra.name for extra in self.rules.extras]
        return [seat for seat in seats if any((seat, name) not in hand.extras for name in names)]

    def sentences(self, names: Sequence[str]) -> list[str]:
        sentences = {
            "always": _("Counted in each hand: %(extras)s."),
            "made": _("Counted only with a made bid: %(extras)s."),
        }
        return [
            sentence % {"extras": ", ".join(map(_said, extras))}
            for when, sentence in sentences.items()
            if (extras := [extra for extra in self.rules.extras if extra.when == when])
        ]


def _said(extra: Extra) -> str:
    said = f"{_(extra.name)} {signed(extra.points)}"
    if extra.supply is None:
        return said
    return _("%(extra)s (%(supply)d in the pack)") % {"extra": said, "supply": extra.supply}
