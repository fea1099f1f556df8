"""Finds the tables in a worksheet: each is its columns, its rows and the titles above it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from scorekeeper.rules.names import LONGEST_NAME

from . import columns as find
from .cells import counted, has_number, is_blank, is_number, is_score, whole
from .choices import LEFT_OUT, TABLE_LEFT_OUT, Layout, Role
from .columns import Columns
from .dates import is_date, spelling
from .errors import Place
from .grid import Grid, Row
from .headings import player_and_role, role_of, says_absent, sums_up

# How far from the headings the names above them, or the first scores below them, can be.
_REACH = 8


@dataclass(frozen=True)
class Table:
    """With `points_by_hand`, its rows are hands although it has no bids.

    `settled` has the columns whose meaning the user gave, which are never doubted.
    """

    columns: Columns
    header: Row | None
    above: list[Row]
    body: list[Row]
    points_by_hand: bool = False
    settled: frozenset[int | None] = frozenset()

    @cached_property
    def shared(self) -> dict[Role, int]:
        """The columns that belong to no one player."""
        return {column.role: column.index for column in self.columns if column.player is None}

    @cached_property
    def seats(self) -> dict[str, dict[Role, int]]:
        seats: dict[str, dict[Role, int]] = {}
        for column in self.columns:
            if column.player is not None:
                seats.setdefault(column.player, {})[column.role] = column.index
        return seats

    @cached_property
    def has_hands(self) -> bool:
        return any(column.role in {"bid", "one-cell"} for column in self.columns)

    @property
    def place(self) -> Place:
        return (self.header or (self.body or self.above)[0]).place

    @property
    def by_hand(self) -> bool:
        return self.has_hands or self.points_by_hand

    @cached_property
    def headings(self) -> list[str]:
        """By column. One that is repeated has the name that stands over it in front."""
        width = max((len(row.cells) for row in (self.header, *self.body) if row), default=0)
        own = [self.header.at(index) if self.header else "" for index in range(width)]
        names = [row for row in self.above if not any(map(is_score, row.cells))][-1:]
        name, headings = "", []
        for index, heading in enumerate(own):
            repeated = heading and own.count(heading) > 1
            name = (names[0].at(index) if names and repeated else "") or name
            headings.append(f"{name} {heading}".strip() if repeated else heading)
        return headings

    @cached_property
    def sample(self) -> list[Row]:
        """The first rows of scores, without the footers, to judge the columns by."""
        rows = [row for row in self.body[:300] if row.has_numbers]
        placed = [at for at, row in enumerate(rows) if self.is_placed(row)]
        rows = rows[placed[0] : placed[-1] + 1] if len(placed) > 1 else rows
        return [r for r in rows if self.is_placed(r) or not any(map(sums_up, self.labels(r)))]

    def is_placed(self, row: Row) -> bool:
        """Whether a row has a date or a number that says which game or hand it is."""
        counts = [self.cell(row, role) for role in ("hand", "cards", "game")]
        # A row of totals may add up the cards too.
        if any(map(sums_up, counts[:2])):
            return False
        dated = spelling(self.cell(row, "date")) is not None
        return dated or any(is_number(counted(count)[0]) for count in counts)

    def whose(self, index: int) -> str | None:
        """Return the likeliest owner of a score column: the name in its heading, or over it."""
        heading = next(filter(None, reversed(self.headings[: index + 1])), "")
        own = self.header.at(index) if self.header else ""
        split = player_and_role(heading)
        return (split[0] if split else heading.removesuffix(f" {own}"))[:LONGEST_NAME] or None

    def cell(self, row: Row, role: Role) -> str:
        return row.at(self.shared.get(role))

    def labels(self, row: Row) -> list[str]:
        """Return the cells in which a word such as "Total" can say what the row is."""
        first = next((cell for cell in row.cells if cell), "")
        return [first, *(row.at(index) for index in self.shared.values())]


class _Header(NamedTuple):
    """Headings in row `at`, which start at row `top`. With no columns, the body has to tell."""

    top: int
    at: int
    columns: Columns | None


def find_tables(grid: Grid, layout: Layout | None) -> list[Table]:
    """Every row of headings starts a table, also one whose columns aren't understood."""
    rows = [row for row in grid.rows if row.meaning != LEFT_OUT]
    if layout and layout.worksheet in {None, grid.name}:
        above = [row for row in rows if row.number < layout.first_row]
        return [Table(layout.columns, None, above, rows[len(above) :])] if rows else []

    wordy = [row.meaning != "scores" and not row.has_numbers for row in rows]
    headers = list(_headers(rows, wordy))
    if not headers:
        return [Table((), None, [], rows)] if rows else []
    starts = [0]
    for before, header in pairwise(headers):
        start = header.top
        while start > before.at + 1 and wordy[start - 1]:
            start -= 1
        starts.append(start)

    tables: list[Table] = []
    for header, start, end in zip(headers, starts, [*starts[1:], len(rows)], strict=True):
        row, body = rows[header.at], rows[header.at + 1 : end]
        columns = (
            _columns_of_names(find.leftmost(row), body)
            if header.columns is None
            else header.columns
        )
        table = Table(find.by_content(columns, row, body), row, rows[start : header.at], body)
        if tables and _runs_on(tables[-1], table):
            tables[-1].body.extend(body)
        else:
            tables.append(table)
    return tables


def _headers(rows: list[Row], wordy: list[bool]) -> Iterator[_Header]:
    """Headings that are mostly names are known only by the scores below them."""
    known = {header.top: header for header in _headers_with_roles(rows, wordy)}
    last: _Header | None = None
    waiting: list[int] = []
    scored = True
    for at, row in enumerate(rows):
        if last and at <= last.at:
            continue
        found = known.get(at)
        if wordy[at] and not found:
            waiting = [at, *waiting[: _REACH - 1]] if scored else []
        elif not found:
            fitting = [top for top in waiting if _heads(rows[top], row, last and rows[last.at])]
            if fitting:
                # Of a title, headings and a note above the same scores, the headings say the most.
                top = max(fitting, key=lambda top: _telling(rows[top]))
                found = _Header(top, top, None)
            patient = last is None or any(map(sums_up, row.cells))
            waiting, scored = [top for top in waiting if patient and at - top < _REACH], True
        if found:
            yield (last := found)
            waiting, scored = [], found.at < at


def _heads(header: Row, below: Row, earlier: Row | None) -> bool:
    """Inside a table, a row of words is a note unless it heads all that the earlier one did."""
    names = {cell for cell in header.cells if not is_blank(cell) and not says_absent(cell)}
    over = [at for at, cell in enumerate(below.cells) if has_number(cell)]
    if len(names) < 2 or any(
        is_date(c) and is_date(below.at(i)) for i, c in enumerate(header.cells)
    ):
        return False
    if earlier is None:
        return sum(header.at(at) in names for at in over) >= 2
    return all(header.at(at) in names or not earlier.at(at) for at in over)


def _telling(row: Row) -> tuple[bool, int]:
    return any(map(role_of, row.cells)), len(set(filter(None, row.cells)))


def _columns_of_names(header: Row, body: Sequence[Row]) -> Columns:
    if any(find.heads_one_cells(header, row) for row in body[:_REACH]):
        return find.one_cell_columns(header, body)
    if "player" not in map(role_of, header.cells) and any(
        find.heads_results(header, row) for row in body
    ):
        return find.result_columns(header, body)
    return find.known_columns(header)


def _headers_with_roles(rows: list[Row], wordy: list[bool]) -> Iterator[_Header]:
    last: _Header | None = None
    for at, row in enumerate(rows):
        pointed_out = row.meaning in {"headings", TABLE_LEFT_OUT}
        if not wordy[at] and not pointed_out:
            continue
        columns = find.long_columns(row) or find.long_columns(find.leftmost(row))
        if columns := columns or find.suffixed_columns(row):
            yield (last := _Header(at, at, columns))
        elif find.has_blocks(row):
            yield (last := _block_header(rows, at, last))
        elif pointed_out:
            yield (last := _Header(at, at, None))


def _block_header(rows: list[Row], at: int, last: _Header | None) -> _Header:
    """Find the names above the headings. With none, it has no players, and is refused."""
    tops = range(at - 1, max(last.at if last else -1, at - _REACH - 1), -1)
    named = {top: columns for top in tops if (columns := find.block_columns(rows[at], rows[top]))}
    if named:
        top = max(named, key=lambda top: len({c.player for c in named[top]} - {None}))
        return _Header(top, at, named[top])
    above = rows[at - 1]
    nameless = sum(map(bool, above.cells)) < 2 or any(map(is_score, above.cells))
    if last and nameless and rows[last.at].cells == rows[at].cells:
        return last._replace(top=at, at=at)
    return _Header(at, at, find.shared_columns(rows[at]))


def _runs_on(before: Table, table: Table) -> bool:
    """Whether these headings only repeat the ones before, as on the next printed page."""
    if before.columns != table.columns or not table.body or (table.header and table.header.meaning):
        return False
    if "player" in table.shared:
        return bool(table.shared.keys() & {"date", "game"})
    return (whole(table.cell(table.body[0], "hand")) or 0) > 1
