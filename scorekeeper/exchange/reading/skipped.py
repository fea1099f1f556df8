"""Says so when numbers on the sheet go unread."""

import re

from scorekeeper.rules.i18n import gettext as _

from .cells import is_score
from .errors import quoted
from .exported import own_columns
from .grid import Row
from .headings import is_aside
from .model import Warnings
from .tables import Table

# Such as 100* or 10 pts. A column of nothing else isn't taken for a player's, but may be one.
_MARKED_SCORE = re.compile(r"\W{0,3}\d+\D{1,10}")


def skip_row(row: Row, warnings: Warnings) -> None:
    if any(map(is_score, row.cells)):
        problem = _("This row is neither a hand nor a game's totals, so it is left out.")
        warnings.add("skipped-row", problem, row.place)


def skip_above(table: Table, warnings: Warnings) -> None:
    """Titles, names and totals stand above a table. Many rows of numbers are another table."""
    scored = [row for row in table.above if sum(map(is_score, row.cells)) > 1]
    if table.header and len(scored) > 2:
        problem = _("The numbers from here down to the headings in row %(row)d are left out.")
        warnings.add("skipped-row", problem % {"row": table.header.number}, scored[0].place)


def skip_columns(table: Table, warnings: Warnings) -> None:
    if table.header is None:
        return
    read = {*(column.index for column in table.columns), *own_columns(table).values()}
    unread = {
        index
        for row in table.body
        for index, cell in enumerate(row.cells)
        if index not in read and (is_score(cell) or _MARKED_SCORE.fullmatch(cell))
    }
    for index in sorted(unread):
        if not is_aside(heading := table.header.at(index)):
            problem = _(
                "Column %(number)d, headed “%(heading)s”, holds numbers that are left out. "
                "If they matter, point out the columns."
            )
            facts = {"number": index + 1, "heading": quoted(heading)}
            warnings.add("skipped-column", problem % facts, table.header.place)
