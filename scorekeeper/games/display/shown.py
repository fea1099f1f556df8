"""Which rows a game shows, and under what names."""

from collections.abc import Sequence
from dataclasses import replace

from scorekeeper.rules.sheet import Sheet

from .sheet_rows import Row, Standing, sheet_rows, standings


def shown_rows(sheet: Sheet) -> list[Row]:
    """Return the sheet's rows. Hands that were only ever on paper have none."""
    return [row for row in sheet_rows(sheet) if row.written or sheet.paper_totals is None]


def shown_places(sheet: Sheet, names: Sequence[str]) -> list[Standing]:
    """Return the players, best first, under these shortened names."""
    return [replace(row, name=names[row.seat]) for row in standings(sheet)]
