"""CSV, TSV and pasted cells, in whatever encoding and with whatever separator."""

import csv
import io
import re
from collections.abc import Iterator

import charset_normalizer

from scorekeeper.exchange import archive
from scorekeeper.rules.i18n import gettext as _

from . import limits
from .cells import is_score
from .errors import Place, SheetError, unreadable
from .grid import Grid, make_grid
from .headings import role_of

_SEPARATORS = "\t;,|"
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "utf_16_le", "utf_16_be", "cp1252"]
_SAMPLE = 20_000
_BINARY = re.compile(r"[\x01-\x08\x0e-\x19]")
_ARCHIVE = re.compile(rf'\s*\{{\s*"format":\s*"{archive.FORMAT}"')
_JSON = re.compile(r'\s*(\[\s*)*\{\s*("[^"]*"\s*:|\})|\s*\[\s*([\["]|[\d\s,]*\]$)')
# The lists in a transcript would speak for the comma.
_LISTS = re.compile(r"\[[^\]\[\n]*\]")
# Our export puts an apostrophe before text that a spreadsheet would take for a formula.
_GUARDED = ("'=", "'+", "'-", "'@")


def read_text(data: bytes) -> Grid:
    matches = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS)
    # Its own best is Windows-1252 for a short UTF-8 file with a minus sign or a Cyrillic name.
    decoded = min(matches, key=lambda one: "utf_8" not in one.could_be_from_charset, default=None)
    if decoded is None or _BINARY.search(text := str(decoded).rstrip()):
        raise unreadable()
    if _ARCHIVE.match(text):
        problem = _("This is an archive of a league. Restore it from “Your account”.")
        raise SheetError("unreadable", problem)
    if _JSON.match(text):
        problem = _("This is JSON, which isn't read. Save the scores as CSV or as a spreadsheet.")
        raise SheetError("unreadable", problem)
    sample = _LISTS.sub("", text[:_SAMPLE])
    separator = max(_SEPARATORS, key=lambda mark: _plausibility(sample, mark))
    quoted = True
    try:
        _check(text, separator, quoted=quoted)
    except SheetError as error:
        # Some spreadsheets put a cell such as “"Ace" Ben” on the clipboard with no quoting.
        if separator != "\t" or error.code != "unreadable":
            raise
        _check(text, separator, quoted=(quoted := False))
    lines = (
        [cell[1:] if cell.startswith(_GUARDED) else cell for cell in line]
        for line in _split(text, separator, quoted=quoted)
    )
    return make_grid(None, lines)


def _split(text: str, separator: str, *, quoted: bool) -> Iterator[list[str]]:
    # Strict, because a quote left open would otherwise swallow the rows below it unnoticed.
    return csv.reader(
        io.StringIO(text, newline=""),
        delimiter=separator,
        skipinitialspace=True,
        strict=True,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
    )


def _plausibility(sample: str, separator: str) -> tuple[int, int]:
    """Count the scores and headings that this separator sets free."""
    lines = (line for line in sample.splitlines() if separator in line)
    cells = (cell.strip('" ') for line in lines for cell in line.split(separator))
    return sum(is_score(cell) or bool(role_of(cell)) for cell in cells), sample.count(separator)


def _check(text: str, separator: str, *, quoted: bool) -> None:
    """Go through the text once without keeping it, so that a refusal costs no memory."""
    rows = width = 0
    try:
        for line in _split(text, separator, quoted=quoted):
            rows += 1
            width = max(width, len(line))
            limits.check_extent(rows, width, rows * width)
    except csv.Error:
        problem = _(
            "A quotation mark is out of place, or a cell is far too long. "
            "Correct it, or save the file again from your spreadsheet."
        )
        raise SheetError("unreadable", problem, Place(None, rows + 1)) from None
