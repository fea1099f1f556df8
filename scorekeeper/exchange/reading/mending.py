"""Lays the user's mends over a sheet. The file itself never changes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import cast

from .cells import is_blank
from .choices import LEFT_OUT, LONGEST_MEND, SEAT_ROLES, Column, Mend, Role
from .grid import Grid, Row
from .tables import Table


def mended(grid: Grid, mends: Sequence[Mend]) -> tuple[Grid, list[Mend]]:
    """Return the grid with its rows and cells mended, and those mends, tied to their rows."""
    mends = [mend for mend in mends if mend.row and mend.worksheet in {None, grid.name}]
    if not mends:
        return grid, []
    rows, applied = {row.number: row for row in grid.rows}, []
    originals, called = dict(rows), defaultdict(list)
    following = any(mend.was is not None for mend in mends)
    for row in grid.rows:
        for text in {_label(row), _text(row), _filled(_text(row))} if following else [_label(row)]:
            called[text].append(row.number)
    for mend in mends:
        found = called.get(mend.was or "") or called[_filled(mend.was or "")]
        number = mend.row if mend.was is None else _follow(mend.row, found)
        if number is None or number not in originals:
            continue
        row = originals[number]
        if (
            (at := mend.column) is not None
            and mend.was
            and mend.was not in {_text(row), _label(row)}
        ):
            at = dict(zip(_places(mend.was), _places(_text(row)), strict=False)).get(at)
            if at is None:
                continue
        # Next week a footer has other figures, but the same label.
        by_label = mend.to == LEFT_OUT and _label(row) and called[_label(row)] == [number]
        applied.append(
            replace(mend, row=number, column=at, was=_label(row) if by_label else _text(row))
        )
        if at is None:
            rows[number] = replace(rows[number], meaning=mend.to)
            continue
        alike = mend.alike and row.at(at)
        for one in [r for r in grid.rows if r.at(at) == row.at(at)] if alike else [row]:
            rows[one.number] = rows[one.number].with_cell(at, mend.to)
    return replace(grid, rows=list(rows.values())), applied


def column_mends(table: Table, worksheet: str | None, mends: Iterable[Mend]) -> Iterator[Mend]:
    """Yield the mends of this table's columns, each tied to its heading."""
    for mend in mends:
        if mend.row is None and mend.worksheet in {None, worksheet}:
            same = [at for at, heading in enumerate(table.headings) if heading == mend.was]
            at = mend.column if mend.was is None else _follow(mend.column, same, moves=mend.was)
            if at is not None and at < len(table.headings):
                yield replace(mend, column=at, was=table.headings[at][:LONGEST_MEND])


def with_columns(table: Table, mends: Iterable[Mend]) -> Table:
    columns = {column.index: column for column in table.columns}
    for mend in mends:
        at, role = mend.column or 0, cast(Role, mend.to)
        columns[at] = Column(at, role, mend.player if role in SEAT_ROLES else None)
        if mend.to == LEFT_OUT:
            del columns[at]
        elif role not in SEAT_ROLES:
            columns = {i: c for i, c in columns.items() if c.role != role or i == at}
    by_row = any(column.role == "player" for column in columns.values())
    owned = [
        replace(column, player=None if by_row else column.player or table.whose(at))
        if column.role in SEAT_ROLES
        else column
        for at, column in sorted(columns.items())
    ]
    return replace(table, columns=tuple(owned))


def _follow(place: int | None, found: list[int], moves: object = True) -> int | None:
    return place if place in found else found[0] if len(found) == 1 and moves else None


def _text(row: Row) -> str:
    return " ".join("|".join(row.cells)[:LONGEST_MEND].split())


def _places(text: str) -> list[int]:
    return [at for at, cell in enumerate(text.split("|")) if not is_blank(cell)]


def _filled(text: str) -> str:
    """A newcomer's column puts a blank into each old row, which is still the same row."""
    return "|".join(cell for cell in text.split("|") if not is_blank(cell))


def _label(row: Row) -> str:
    first = next(filter(None, row.cells), "")[:LONGEST_MEND]
    return "" if any(map(str.isdigit, first)) else first
