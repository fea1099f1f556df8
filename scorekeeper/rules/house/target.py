"""The game ends after the hand in which someone reaches a score, up or down."""

from __future__ import annotations

from typing import TYPE_CHECKING

from scorekeeper.rules.i18n import gettext as _
from scorekeeper.rules.phrases import figure

from .rule import Rule

if TYPE_CHECKING:
    from scorekeeper.rules.sheet import Sheet


class Target(Rule):
    settings = ("target",)

    @property
    def goes_by_totals(self) -> bool:
        return True

    def ends(self, sheet: Sheet, played: int) -> str:
        target, rows = self.rules.target or 0, sheet.running_totals[:played]
        if not any(max(row) >= target if target > 0 else min(row) <= target for row in rows):
            return ""
        said = _("The target of %(target)s was reached, so the game is over. Correct any slip.")
        return said % {"target": figure(target)}
