"""Finds the tables in a worksheet: each is its columns, its rows and the titles above it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from . import columns as find
from .cells import is_score, whole
from .choices import Layout, Role
from .columns import Columns
from .grid import Grid, Row
from .headings import is_summary, is_total

# How far from the headings the names above them, or the first scores below them, can be.
_REACH = 8


@dataclass(frozen=True)
class Table:
    columns: Columns
    header: Row | None
    above: list[Row]
    body: list[Row]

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

    def cell(self, row: Row, role: Role) -> str:
        return row.at(self.shared.get(role))

    def labels(self, row: Row) -> list[str]:
        """Return the cells in which a word such as "Total" can say what the row is."""
        first = next((cell for cell in row.cells if cell), "")
        return [first, *(row.at(index) for index in self.shared.values())]


class _Header(NamedTuple):
    """Headings in row `at`, which start at row `top`. The columns can depend on the body."""

    top: int
    at: int
    columns: Columns | Callable[[Row, Sequence[Row]], Columns]


def find_tables(grid: Grid, layout: Layout | None) -> list[Table]:
    rows = grid.rows
    if layout and layout.worksheet in {None, grid.name}:
        above = [row for row in rows if row.number < layout.first_row]
        return [Table(layout.columns, None, above, rows[len(above) :])]

    wordy = [not any(map(is_score, row.cells)) for row in rows]
    candidates = [at for at, is_wordy in enumerate(wordy) if is_wordy]
    # The plainer a layout's headings, the more easily a title passes for them.
    headers = (
        list(_headers_with_roles(rows, candidates))
        or _headers_of_names(rows, wordy, find.heads_one_cells, find.one_cell_columns)
        or _headers_of_names(rows, wordy, find.heads_results, find.result_columns)
    )
    if not headers:
        return []
    starts = [0]
    for before, header in pairwise(headers):
        start = header.top
        while start > before.at + 1 and wordy[start - 1]:
            start -= 1
        starts.append(start)

    tables: list[Table] = []
    for header, start, end in zip(headers, starts, [*starts[1:], len(rows)], strict=True):
        row, body = rows[header.at], rows[header.at + 1 : end]
        columns = header.columns(row, body) if callable(header.columns) else header.columns
        table = Table(columns, row, rows[start : header.at], body)
        if tables and _runs_on(tables[-1], table):
            tables[-1].body.extend(body)
        else:
            tables.append(table)
    return tables


def _headers_with_roles(rows: list[Row], candidates: list[int]) -> Iterator[_Header]:
    last: _Header | None = None
    for at in candidates:
        if columns := find.long_columns(rows[at]) or find.suffixed_columns(rows[at]):
            yield (last := _Header(at, at, columns))
        elif find.has_blocks(rows[at]):
            yield (last := _block_header(rows, at, last))


def _block_header(rows: list[Row], at: int, last: _Header | None) -> _Header:
    """Find the names above the headings. With none, the header has no columns, and is refused."""
    tops = range(at - 1, max(last.at if last else -1, at - _REACH - 1), -1)
    named = {top: columns for top in tops if (columns := find.block_columns(rows[at], rows[top]))}
    if named:
        top = max(named, key=lambda top: len({c.player for c in named[top]} - {None}))
        return _Header(top, at, named[top])
    above = rows[at - 1]
    nameless = _filled(above) < 2 or any(map(is_score, above.cells))
    if last and nameless and rows[last.at].cells == rows[at].cells:
        return last._replace(top=at, at=at)
    return _Header(at, at, ())


def _headers_of_names(
    rows: list[Row],
    wordy: list[bool],
    heads: Callable[[Row, Row], bool],
    columns: Callable[[Row, Sequence[Row]], Columns],
) -> list[_Header]:
    """Find headings that are mostly names, and so are known only by the scores below them."""
    headers: list[_Header] = []
    waiting: list[int] = []
    patience = 0
    for at, row in enumerate(rows):
        if wordy[at]:
            waiting, patience = [at, *waiting[: _REACH - 1]], _REACH
        elif patience and not _sums_up(row):
            patience -= 1
            # Of a title, headings and a note above the same scores, the headings are the fullest.
            fitting = [top for top in waiting if heads(rows[top], row)]
            if headers:
                first = _roles(rows[headers[0].at])
                fitting = [top for top in fitting if _roles(rows[top]) or not first]
            if fitting:
                top = max(fitting, key=lambda top: (bool(_roles(rows[top])), _filled(rows[top])))
                headers.append(_Header(top, top, columns))
                waiting, patience = [], 0
    return headers


def _roles(row: Row) -> set[Role]:
    return {column.role for column in find.shared_columns(row)}


def _filled(row: Row) -> int:
    return sum(map(bool, row.cells))


def _sums_up(row: Row) -> bool:
    return any(is_total(cell) or is_summary(cell) for cell in row.cells)


def _runs_on(before: Table, table: Table) -> bool:
    """Whether these headings only repeat the ones before, as on the next printed page."""
    if before.columns != table.columns or not table.body:
        return False
    if "player" in table.shared:
        return bool(table.shared.keys() & {"date", "game"})
    return (whole(table.cell(table.body[0], "hand")) or 0) > 1
