"""Accounts for every number: one that no game used is reported as left out."""

from collections.abc import Container, Iterable
from itertools import groupby

from scorekeeper.rules.i18n import gettext as _

from .cells import NO_VALUE, has_number, is_score, unmarked
from .choices import LEFT_OUT, SEAT_ROLES
from .errors import Place, column_name, quoted
from .exported import own_columns
from .grid import Row, down
from .headings import says_absent
from .model import Warnings
from .tables import Table


def skip_rows(rows: Iterable[Row], accounted: Container[Place], warnings: Warnings) -> None:
    for unread, run in groupby(rows, key=lambda row: row.place not in accounted):
        if unread and (numbered := [row for row in run if row.has_numbers]):
            problem = _("This row is neither a hand nor a game's totals, so it is left out.")
            if numbered[0].meaning == LEFT_OUT:
                problem = _("This row is left out, as you chose.")
            if len(numbered) > 1:
                problem = _("The numbers from here down to row %(row)d are left out.")
                problem %= {"row": numbered[-1].number}
            warnings.add("skipped-row", problem, numbered[0].place)


def skip_row(row: Row, warnings: Warnings) -> None:
    skip_rows([row], (), warnings)


def skip_above(table: Table, warnings: Warnings) -> None:
    skip_rows(table.above, (), warnings)


def skip_columns(table: Table, warnings: Warnings) -> None:
    """Report the columns that go unread, and the cells of which only a part is read."""
    read = {column.index: column for column in table.columns}
    passed = {
        *own_columns(table).values(),
        *(w.column for w in warnings[-99:] if w.code == "doubt"),
    }
    for at, column in sorted(down(table.body).items()):
        # Each text once, with the first row that has it.
        cells = dict(zip(reversed(column.values()), reversed(column), strict=True))
        if at not in read and at not in passed and any(map(has_number, cells)):
            problem = _("Column %(column)s, headed “%(heading)s”, holds numbers that are left out.")
            facts = {"column": column_name(at), "heading": quoted(table.headings[at])}
            warnings.add("skipped-column", problem % facts, table.place, column=at)
        for cell in cells if at in read and read[at].role in SEAT_ROLES else ():
            if says_absent(cell):
                problem = _("“%(cell)s” is taken to mean that they didn't play.")
            elif unmarked(cell) != cell and not is_score(cell):
                problem = _("“%(cell)s” is read as %(number)s.")
            else:
                continue
            facts = {"cell": quoted(cell), "number": unmarked(cell)}
            place = table.body[cells[cell]].place
            warnings.add("marked-cell", problem % facts, place, read[at].player, at)


def skip_formulas(table: Table, warnings: Warnings) -> None:
    """Points that were never worked out are no loss where the bids and tricks give them again."""
    sums = [column.index for column in table.columns if column.role in {"points", "total"}]
    lost = [(n, at) for n, row in enumerate(table.body) for at in sums if row.at(at) == NO_VALUE]
    for n, at in lost:
        row = table.body[n]
        if (n, at) == lost[0]:
            problem = _("Formulas with no stored value are left out, from cell %(cell)s on.")
            cell = f"{column_name(at)}{row.number}"
            warnings.add("marked-cell", problem % {"cell": cell}, row.place, column=at)
        table.body[n] = row.with_cell(at, "")
