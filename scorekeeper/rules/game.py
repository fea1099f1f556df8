"""A game in the players' own words, for a program that only wants to keep score."""

from collections.abc import Sequence
from typing import Any
from uuid import uuid4

from .entry_json import read_entry
from .errors import InvalidError
from .hand import Result
from .i18n import gettext as _
from .log import Log
from .names import name_key
from .sheet import Sheet
from .start import new_sheet, read_players


class Game:
    """Players sit clockwise. The last deals first, unless a `dealer` is named.

    `rules` are a preset and any changes to it, as in the API. Whatever the rules refuse raises a
    `RuleError` and changes nothing. `force=True` records a bid or a result anyway.
    """

    def __init__(self, players: Sequence[str], dealer: str | None = None, **rules: Any) -> None:
        names = read_players([players] if isinstance(players, str) else list(players))
        first_dealer = len(names) - 1 if dealer is None else _seat(names, dealer)
        self._log = Log(new_sheet(names, rules, first_dealer))

    @property
    def sheet(self) -> Sheet:
        return self._log.sheet

    @property
    def totals(self) -> dict[str, int]:
        return dict(zip(self.sheet.names, self.sheet.totals, strict=True))

    @property
    def turn(self) -> str | None:
        """Who is asked next, for a bid or for their tricks. None once the game is over."""
        return self.sheet.names[turn.seat] if (turn := self.sheet.turn) else None

    @property
    def leaders(self) -> list[str]:
        return [self.sheet.names[seat] for seat in self.sheet.leaders]

    def bid(self, player: str, tricks: int, *, force: bool = False) -> None:
        self.enter("bid", player, value=tricks, force=force)

    def took(self, player: str, tricks: Result, *, force: bool = False) -> None:
        self.enter("tricks", player, value=tricks, force=force)

    def adjust(self, player: str, points: int, note: str = "") -> None:
        """Give a bonus or, with points below zero, a penalty."""
        self.enter("adjust", player, value=points, note=note)

    def change_rules(self, **changes: Any) -> None:
        """Score the whole game again by other rules."""
        self.enter("rules", changes=changes)

    def undo(self) -> None:
        self.enter("undo")

    def enter(self, kind: str, player: str | None = None, **fields: Any) -> None:
        """Make any entry that the API takes. A player's entry is for the hand in play."""
        if player is not None:
            hand = self.sheet.current.number if self.sheet.current else self.sheet.reached
            fields = {"hand": hand, "seat": _seat(self.sheet.names, player), **fields}
        self._log.enter(read_entry({"id": str(uuid4()), "kind": kind, **fields}))


def _seat(players: Sequence[str], player: str) -> int:
    for seat, name in enumerate(players):
        if name_key(name) == name_key(player):
            return seat
    problem = _("%(name)s isn't at this table. Name one of: %(names)s.")
    raise InvalidError(problem % {"name": player, "names": ", ".join(players)}, field="player")
