"""The ladder starts over until something ends the game."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from scorekeeper.rules.errors import InvalidError
from scorekeeper.rules.i18n import gettext as _

from .rule import Rule

if TYPE_CHECKING:
    from scorekeeper.rules.sheet import Sheet


class Endless(Rule):
    settings = ("endless",)

    def check_settings(self) -> None:
        if self.rules.blind_rounds:
            problem = _(
                "Blind hands follow the ladder, and this one never ends. Choose one of the two."
            )
            raise InvalidError(problem, field="endless")

    @property
    def hands_at_once(self) -> int:
        return len(self.rules.sizes)

    def wants_more(self, sheet: Sheet) -> bool:
        return True

    def size_of(self, sheet: Sheet, number: int) -> int:
        return self.rules.size_of(number)

    def is_finished_when_ended(self) -> bool:
        return self.rules.target is None and not self.rules.board

    def sentences(self, names: Sequence[str]) -> list[str]:
        return [_("Play goes on until you end the game.")] if self.is_finished_when_ended() else []
