"""In each hand, one player can play against the rest. They score for that, and nothing else."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from scorekeeper.rules.errors import InvalidError
from scorekeeper.rules.i18n import gettext as _
from scorekeeper.rules.i18n import gettext_noop
from scorekeeper.rules.phrases import figure

from .rule import Role, Rule

if TYPE_CHECKING:
    from scorekeeper.rules.hand import Hand


class Saboteur(Rule):
    settings = ("saboteur",)
    role = Role(
        name="saboteur",
        mark="†",
        title=gettext_noop("Saboteur"),
        question=gettext_noop("Who is the saboteur?"),
        undo=gettext_noop("Undo the saboteur"),
    )

    def check_settings(self) -> None:
        if self.rules.teams:
            problem = _("A saboteur plays alone. Choose either teams or a saboteur.")
            raise InvalidError(problem, field="saboteur")

    def dealt(self, hand: Hand) -> Hand:
        return hand if hand.saboteur in hand.order else replace(hand, saboteur=None)

    def score(self, hand: Hand, seat: int, points: int) -> int:
        if seat != hand.saboteur or not (terms := self.rules.saboteur):
            return points
        others = (other for other in hand.order if other != seat)
        return max(terms.points - sum(hand.extras.get((s, terms.less), 0) for s in others), 0)

    def to_count(self, hand: Hand, seats: list[int]) -> list[int]:
        return [seat for seat in seats if seat != hand.saboteur]

    def sentences(self, names: Sequence[str]) -> list[str]:
        points, less = self.rules.saboteur or (0, "")
        sentence = _(
            "A saboteur scores %(points)s, less 1 for each “%(extra)s” of the others, "
            "and at least 0."
        )
        return [sentence % {"points": figure(points), "extra": _(less)}]

    def legend(self, names: Sequence[str]) -> str:
        return _("† marks the saboteur.")
