"""With one card, you see everyone's but your own."""

from __future__ import annotations

from typing import TYPE_CHECKING

from scorekeeper.rules.i18n import gettext as _

from .rule import Rule

if TYPE_CHECKING:
    from scorekeeper.rules.hand import Hand


class Forehead(Rule):
    settings = ("forehead",)

    def announcement(self, hand: Hand) -> str:
        said = _("Forehead hand: hold your card up without looking at it.")
        return said if hand.on_forehead else ""
