"""Traces a refusal to its cells, so that each can be mended where it stands."""

from scorekeeper.rules.i18n import gettext as _

from .cells import NO_VALUE, read_player
from .choices import SEAT_ROLES, Column
from .dates import Calendar
from .drafts import read_hand, read_play
from .errors import SheetError, column_name, impossible
from .grid import Row
from .headings import says_made
from .model import Warnings
from .tables import Table


def refuse_row(table: Table, row: Row, error: SheetError, warnings: Warnings) -> None:
    """Refuse every cell of a row that can't be read, or the row if no one cell is at fault."""
    found = [one for column in table.columns if (one := _cell_problem(table, row, column))]
    for problem in found or [error]:
        warnings.refuse(problem)


def _cell_problem(table: Table, row: Row, column: Column) -> SheetError | None:
    cell, player = row.at(column.index), column.player or table.cell(row, "player")
    try:
        if cell == NO_VALUE:
            problem = _(
                "Cell %(cell)s holds a formula with no stored value. Type its value, "
                "or open the file in a spreadsheet and save it again."
            )
            name = f"{column_name(column.index)}{row.number}"
            raise impossible(problem % {"cell": name}, row.place, player or None)
        if column.role in SEAT_ROLES and not says_made(cell):
            read_play(row, {column.role: column.index}, player)
        elif column.role == "player":
            read_player(cell, row.place)
        elif column.role == "date" and cell:
            Calendar([cell], None, Warnings()).read(cell, row.place)
        elif table.by_hand:
            read_hand(Table((column,), None, [], []), row)
    except SheetError as error:
        error.column = column.index
        return error
    return None


def locate(table: Table, error: SheetError) -> None:
    """Give a refusal that names a role its column."""
    if error.role and error.column is None:
        own = {**table.shared, **table.seats.get(error.player or "", {})}
        columns = {str(role): at for role, at in own.items()}
        error.column = columns.get(error.role, columns.get("one-cell", columns.get("total")))
