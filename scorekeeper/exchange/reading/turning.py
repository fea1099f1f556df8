"""Players down the side, with dates, games or hands across: turned, that is a usual table."""

from dataclasses import replace
from itertools import takewhile, zip_longest

from scorekeeper.rules.i18n import gettext as _

from .cells import counted, has_number
from .dates import is_date
from .errors import Place
from .grid import Grid, Row
from .headings import role_of
from .model import Warnings


def turned(grid: Grid, warnings: Warnings) -> Grid:
    """Only a worksheet's first table is turned. Any other is left out, or asked about."""
    for at, header in enumerate(grid.rows[:10]):
        side = next((i for i, cell in enumerate(header.cells) if role_of(cell) == "player"), 0)
        if not (across := _what_is_across(header, side)):
            continue
        below = list(takewhile(_could_be_a_player, grid.rows[at + 1 :]))
        if sum(row.at(side)[:1].isalpha() and not has_number(row.at(side)) for row in below) > 1:
            corner = (*header.cells[:side], across, *header.cells[side + 1 :])
            columns = zip_longest(corner, *(row.cells for row in below), fillvalue="")
            lines = [*columns, *(row.cells for row in grid.rows[at + 1 + len(below) :])]
            rows = [Row(Place(grid.name, n), cells) for n, cells in enumerate(lines, header.number)]
            problem = _(
                "The players stand down the side, so from here each column counts as a row."
            )
            warnings.add("turned-table", problem, header.place)
            return replace(grid, rows=[*grid.rows[:at], *(row for row in rows if any(row.cells))])
    return grid


def _could_be_a_player(row: Row) -> bool:
    cells = list(filter(None, row.cells))
    is_hand = any(map(is_date, cells)) or counted(cells[0])[1]
    return not is_hand and (len(cells) < 2 or any(map(has_number, cells)))


def _what_is_across(header: Row, side: int) -> str | None:
    corner, cells = role_of(header.at(side)), list(filter(None, header.cells[side + 1 :]))
    counts = [(count, role) for count, role in map(counted, cells) if count.isdigit()]
    if [count for count, _role in counts[:2]] == ["1", "2"] and (corner or not header.at(side)):
        role = counts[0][1] or corner
        return role.title() if role in {"game", "cards"} else "Hand"
    # Beside "Name", even "13 Jan" is a date, if one that needs mending.
    dates = sum(is_date(c) or (corner == "player" and c[0].isdigit()) for c in cells)
    return "Date" if dates > (corner != "player") and not counts else None
