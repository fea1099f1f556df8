"""A stretch of the user's own sheet, marked with what each column, row and cell was taken for."""

from bisect import bisect_left, bisect_right
from itertools import groupby
from typing import Any

from .cells import has_number
from .choices import LEFT_OUT, LONGEST_MEND
from .errors import Place, column_name
from .grid import Row
from .reader import Survey
from .tables import Table

TAKEN = ("headings", "hand", "game", "totals", "text", "problem", LEFT_OUT)
STATES = ("used", "text", "problem", LEFT_OUT)
_MOST_ROWS, _MOST_CELLS = 40, 2000


def marked(survey: Survey, worksheet: str | None, number: int) -> dict[str, Any]:
    """Return the page that has the row of this number, in parts: one for each table on it."""
    name = worksheet if worksheet in survey.grids else next(iter(survey.grids), None)
    rows = survey.grids[name].rows if survey.grids else []
    width = max((len(row.cells) for row in rows), default=1)
    size = min(_MOST_ROWS, _MOST_CELLS // width)
    start = max(min(bisect_left(rows, number, key=lambda row: row.number), len(rows) - 1), 0)
    start -= start % size
    tables = survey.tables.get(name) or [Table((), None, [], rows)]
    starts = [0, *(t.above[0].number if t.above else t.place.row or 0 for t in tables[1:])]
    parts = groupby(rows[start : start + size], lambda row: bisect_right(starts, row.number) - 1)
    return {
        "worksheet": name,
        "worksheets": list(filter(None, survey.grids)),
        "previous": rows[start - size].number if start else None,
        "next": rows[start + size].number if start + size < len(rows) else None,
        "last": rows[-1].number if rows else 0,
        "tables": [_part(survey, tables[at], list(some)) for at, some in parts],
    }


def _part(survey: Survey, table: Table, rows: list[Row]) -> dict[str, Any]:
    read = {column.index: column for column in table.columns}
    headings = dict(enumerate(table.headings))
    indexes = range(max(len(headings), *(len(row.cells) for row in rows)))
    problems = {(error.worksheet, error.row, error.column) for error in survey.problems}
    troubled = {Place(worksheet, row) for worksheet, row, _column in problems}

    def row_json(row: Row) -> dict[str, Any]:
        taken = survey.taken.get(row.place) or ("text", LEFT_OUT)[row.has_numbers]
        taken = "problem" if row.place in troubled else "headings" if row is table.header else taken

        def state(at: int) -> str:
            if (*row.place, at) in problems:
                return "problem"
            # Of a row of totals, the sums of the bids and tricks aren't used.
            spare = taken == "totals" and at in read and read[at].role in {"bid", "tricks"}
            if at in read and taken not in {"text", LEFT_OUT}:
                return LEFT_OUT if spare and has_number(row.at(max(read))) else "used"
            return LEFT_OUT if has_number(row.at(at)) else "text"

        cells = [{"text": row.at(at)[:LONGEST_MEND], "state": state(at)} for at in indexes]
        return {"row": row.number, "taken": taken, "cells": cells}

    columns = [
        {
            "index": at,
            "name": column_name(at),
            "heading": headings.get(at, "")[:LONGEST_MEND],
            "role": read[at].role if at in read else LEFT_OUT,
            "player": read[at].player if at in read else None,
        }
        for at in indexes
    ]
    return {"columns": columns, "rows": list(map(row_json, rows))}
