"""How much is read at once."""

from scorekeeper.rules.i18n import gettext as _

from .errors import SheetError

MEGABYTE = 1024 * 1024
MOST_BYTES = 5 * MEGABYTE
MOST_UNPACKED_BYTES = 64 * MEGABYTE
MOST_ROWS = 100_000
MOST_COLUMNS = 1_000
MOST_CELLS = 3_000_000
MOST_WORKSHEETS = 2_000


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        problem = _("The file is larger than %(most)d MB. Split it into smaller files.")
        raise SheetError("too-large", problem % {"most": MOST_BYTES // MEGABYTE})


def check_unpacked(size: int) -> None:
    if size > MOST_UNPACKED_BYTES:
        problem = _("The file unpacks to more than %(most)d MB. Split it, or save it as CSV.")
        raise SheetError("too-large", problem % {"most": MOST_UNPACKED_BYTES // MEGABYTE})


def check_extent(rows: int, columns: int, cells: int) -> None:
    if rows > MOST_ROWS or columns > MOST_COLUMNS or cells > MOST_CELLS:
        raise too_far()


def too_far() -> SheetError:
    problem = _(
        "The file goes beyond %(rows)s rows, %(columns)s columns, %(cells)s cells or "
        "%(worksheets)s worksheets. Delete the rows and columns outside the scores, or split it."
    )
    most = {
        "rows": MOST_ROWS,
        "columns": MOST_COLUMNS,
        "cells": MOST_CELLS,
        "worksheets": MOST_WORKSHEETS,
    }
    return SheetError("too-large", problem % {what: f"{count:,}" for what, count in most.items()})
