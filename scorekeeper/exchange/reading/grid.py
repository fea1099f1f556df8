"""Cells as text, whatever kind of file held them."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, replace

from .cells import has_number
from .errors import Place, PreviewRow

_PREVIEW_ROWS, _PREVIEW_COLUMNS, _PREVIEW_LETTERS = 20, 64, 80
_INVISIBLE = dict.fromkeys([0x00, 0x1A, 0x200B, 0xFEFF])


@dataclass(frozen=True, slots=True)
class Row:
    """`meaning` is one of `choices.ROW_MEANINGS`, where that is settled."""

    place: Place
    cells: tuple[str, ...]
    meaning: str | None = None

    @property
    def number(self) -> int:
        return self.place.row or 0

    @property
    def has_numbers(self) -> bool:
        # Dates and names come first, and take longest to rule out.
        return any(map(has_number, reversed(self.cells)))

    def at(self, index: int | None) -> str:
        return self.cells[index] if index is not None and index < len(self.cells) else ""

    def with_cell(self, index: int, text: str) -> "Row":
        return replace(self, cells=(*map(self.at, range(index)), text, *self.cells[index + 1 :]))


@dataclass(frozen=True)
class Grid:
    """The rows of one worksheet, without those that are blank or only draw a line."""

    name: str | None
    rows: list[Row]
    hidden: bool = False

    def preview(self) -> tuple[PreviewRow, ...]:
        rows = self.rows[:_PREVIEW_ROWS]
        columns = range(min(max((len(row.cells) for row in rows), default=0), _PREVIEW_COLUMNS))
        return tuple(
            PreviewRow(row.number, tuple(row.at(index)[:_PREVIEW_LETTERS] for index in columns))
            for row in rows
        )


def tidy(cell: str) -> str:
    if cell.isascii() and cell.isalnum():
        return cell
    return " ".join(unicodedata.normalize("NFC", cell.translate(_INVISIBLE)).split())


def make_grid(name: str | None, lines: Iterable[list[str]], *, hidden: bool = False) -> Grid:
    rows = []
    for number, line in enumerate(lines, 1):
        cells = [cell and tidy(cell) for cell in line]
        while cells and not cells[-1]:
            cells.pop()
        if any(cell.strip("-–—=_`") for cell in cells):
            rows.append(Row(Place(name, number), tuple(cells)))
    return Grid(name, rows, hidden)
