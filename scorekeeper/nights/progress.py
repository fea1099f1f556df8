"""How far each table has come."""

from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple
from uuid import UUID

from scorekeeper.games.models import Game
from scorekeeper.rules.names import short_names
from scorekeeper.rules.sheet import Sheet

from .attendance import sides_here
from .models import Night

# In letters, on the room's screen.
_NAME_ROOM = 8


class Figures(NamedTuple):
    name: str
    short_name: str
    total: int
    bid: int | None


@dataclass(frozen=True)
class Progress:
    """`seats` are in seat order. `hand` is None once the game is over."""

    seats: tuple[Figures, ...]
    best_first: tuple[Figures, ...]
    dealer: str
    hand: int | None
    hands: int
    has_begun: bool
    has_scores: bool

    @property
    def hands_done(self) -> int:
        return self.hand - 1 if self.hand else self.hands


class Playing(NamedTuple):
    number: int
    game_id: UUID
    is_final: bool
    progress: Progress


class Place(NamedTuple):
    """Where a player sits. Someone who is here and has no table watches."""

    name: str
    table: int | None = None
    seat: int | None = None


def has_begun(sheet: Sheet) -> bool:
    return sheet.status != "playing" or any(hand.started or hand.adjusted for hand in sheet.hands)


def tables_of(night: Night, number: int) -> list[Playing]:
    rows = night.tables.filter(round=number).values_list(
        "number", "game", "is_final", "game__changed_at"
    )
    return [
        Playing(table, game_id, is_final, progress)
        for table, game_id, is_final, changed_at in rows
        if (progress := _progress(game_id, changed_at))
    ]


def is_sitting_down(night: Night, tables: list[Playing]) -> bool:
    """People look for their seats until every table has begun, or one has a result."""
    return not (
        night.is_over
        or all(table.progress.has_begun for table in tables)
        or any(table.progress.has_scores or table.progress.hand is None for table in tables)
    )


def places(night: Night, tables: list[Playing]) -> tuple[Place, ...]:
    """Return everyone's place in a round, by name."""
    seated = {
        seat.name: Place(seat.name, table.number, number)
        for table in tables
        for number, seat in enumerate(table.progress.seats, 1)
    }
    here = {player.name: Place(player.name) for side in sides_here(night) for player in side}
    return tuple(sorted((here | seated).values(), key=lambda place: place.name.casefold()))


# The room's screen is drawn after every bid, and a bid changes only one of its tables.
@lru_cache(maxsize=2000)
def _progress(game_id: UUID, changed_at: datetime) -> Progress | None:
    if (game := Game.objects.filter(pk=game_id).first()) is None:
        return None
    sheet = game.sheet
    bids = sheet.current.bids if sheet.current else {}
    short = short_names(sheet.names, _NAME_ROOM)
    seats = {
        seat: Figures(sheet.names[seat], short[seat], sheet.totals[seat], bids.get(seat))
        for seat in sheet.circle
    }
    return Progress(
        seats=tuple(seats.values()),
        best_first=tuple(seats[seat] for seat in sorted(seats, key=sheet.places.__getitem__)),
        dealer=sheet.names[sheet.first_dealer or 0],
        hand=sheet.current.number if sheet.current else None,
        hands=len(sheet.hands),
        has_begun=has_begun(sheet),
        has_scores=sheet.has_scores,
    )
