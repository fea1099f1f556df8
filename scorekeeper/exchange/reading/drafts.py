"""A game as it is written down, the same for every layout, before any arithmetic."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from scorekeeper.rules.hand import MISSED, Result
from scorekeeper.rules.i18n import gettext as _
from scorekeeper.rules.i18n import gettext_noop
from scorekeeper.rules.table_rules import MOST_CARDS, MOST_HANDS
from scorekeeper.rules.values import MOST_POINTS

from .cells import counted, is_blank, read_number, split_one_cell
from .choices import Role
from .errors import Place, impossible, quoted
from .grid import Row
from .headings import says_absent, says_made, says_missed
from .tables import Table

_COUNTS = range(MOST_CARDS + 1)
_HANDS = range(100_000)
_TOTALS = range(-MOST_POINTS * MOST_HANDS, MOST_POINTS * MOST_HANDS + 1)


@dataclass(slots=True)
class Play:
    """One player's cells in one hand."""

    place: Place
    bid: int | None
    tricks: Result | None
    adjustment: int
    points: int | None
    total: int | None


@dataclass(slots=True)
class HandDraft:
    place: Place
    number: int | None
    cards: int | None
    dealer: str
    trump: str
    plays: dict[int, Play] = field(default_factory=dict)

    @property
    def bidders(self) -> dict[int, Play]:
        return {seat: play for seat, play in self.plays.items() if play.bid is not None}


class Total(NamedTuple):
    points: int
    place: Place


@dataclass(slots=True)
class GameDraft:
    place: Place
    name: str | None
    played_on: date | None
    players: list[str]
    has_tricks: bool = True
    side_by_side: bool = False
    hands: list[HandDraft] = field(default_factory=list)
    totals: dict[int, Total] = field(default_factory=dict)
    rows: list[Row] = field(default_factory=list)
    guests: tuple[str, ...] = ()


def read_hand(table: Table, row: Row) -> HandDraft:
    number, cards = table.cell(row, "hand"), table.cell(row, "cards")
    dealer, trump = table.cell(row, "dealer"), table.cell(row, "trump")
    return HandDraft(
        row.place,
        read_number(counted(number)[0], gettext_noop("the number of a hand"), _HANDS, row.place),
        read_number(counted(cards)[0], gettext_noop("the number of cards"), _COUNTS[1:], row.place),
        dealer,
        "" if is_blank(trump) else trump,
    )


def read_play(row: Row, columns: Mapping[Role, int], player: str) -> Play:
    place = row.place
    bid, tricks = row.at(columns.get("bid")), row.at(columns.get("tricks"))
    points = row.at(columns.get("points"))
    if not is_blank(cell := row.at(columns.get("one-cell"))):
        parts = split_one_cell(cell)
        if parts is None:
            problem = _(
                "“%(cell)s” isn't a bid and tricks. Write them like 2/1 or 2/2=12, in a cell "
                "formatted as text so that they don't turn into a date."
            )
            raise impossible(problem % {"cell": quoted(cell)}, place, player)
        bid, tricks, points = parts[0], parts[1], parts[2] or points
    bid_count = read_number(bid, gettext_noop("a bid"), _COUNTS, place, player)
    result: Result | None
    if not tricks.isdigit() and says_missed(tricks):
        result = MISSED
    elif not tricks.isdigit() and says_made(tricks) and bid_count is not None:
        result = bid_count
    else:
        result = read_number(tricks, gettext_noop("a number of tricks"), _COUNTS, place, player)
    return Play(
        place,
        bid_count,
        result,
        read_points(row.at(columns.get("adjustment")), place, player) or 0,
        read_points(points, place, player),
        read_points(row.at(columns.get("total")), place, player),
    )


def read_points(cell: str, place: Place, player: str) -> int | None:
    if not cell or (not cell.isdigit() and says_absent(cell)):
        return None
    return read_number(cell, gettext_noop("a score"), _TOTALS, place, player)


def plays_have_tricks(table: Table) -> bool:
    return any(column.role in {"tricks", "one-cell"} for column in table.columns)
