"""Numbers and names, as people type them."""

import re
import unicodedata
from decimal import Decimal

from scorekeeper.rules.errors import InvalidError
from scorekeeper.rules.i18n import gettext as _
from scorekeeper.rules.names import read_name

from .errors import Place, impossible, quoted
from .headings import role_of

NO_VALUE = "#NOVALUE!"
_NUMBER = re.compile(r"[+-]?\d{1,15}(?:[.,]\d{0,20})?(?:[eE][+-]?\d{1,2})?", re.ASCII)
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
_ONE_CELL = re.compile(r"(\d{1,3}) ?/ ?(\d{1,3}|[^\W\d]{1,12})?(?: ?= ?(.{0,12}))?")
# A star, a cup, a unit or a word in brackets. Not a sign that could change the number.
_SIGNS = r"[^\w\s.,:/()<>%?=+~£$€#-]{1,3}"
_MARKED = re.compile(
    rf"(?:{_SIGNS} ?)?([+-]?\d{{1,9}}) ?(?:{_SIGNS}|\(\d?[^\W\d]+\)|(?:w|p|p[a-z]*[tns]e?)\.?)?",
    re.IGNORECASE,
)
_COUNTED = re.compile(r"([^\W\d]*|#)[ .#]*(\d{1,3}) ?([^\W\d]*)\.?")
_MISTYPED = re.compile(r"-?(\d{1,3}[^\W\d]\d?|[OoIlS]\d{1,2}|\d{1,3} ?\?)")
_BLANKS = {"", "-", "--", "–", "—"}
# Nearly every cell of a sheet is one of these, and looking it up is quicker than parsing it.
_USUAL = {str(number): number for number in range(-200, 1000)}


def _plain(cell: str) -> str:
    if cell.isascii():
        return cell
    return unicodedata.normalize("NFKC", cell).replace("−", "-").replace("–", "-")


def is_blank(cell: str) -> bool:
    return cell in _BLANKS


def is_number(cell: str) -> bool:
    return cell in _USUAL or bool(_NUMBER.fullmatch(_plain(cell)))


def split_one_cell(cell: str) -> tuple[str, str, str] | None:
    """Return the three parts of "bid/tricks=points"."""
    found = _ONE_CELL.fullmatch(_plain(cell))
    return (found[1], found[2] or "", found[3] or "") if found else None


def is_score(cell: str) -> bool:
    return is_number(cell) or split_one_cell(cell) is not None or cell == NO_VALUE


def unmarked(cell: str) -> str:
    """Return the 60 of "60*" or "60 pts", and any other cell as it is."""
    return cell if cell.isdigit() or not (found := _MARKED.fullmatch(_plain(cell))) else found[1]


def figure(cell: str) -> float | None:
    """Return the size of any number, for comparing it with others."""
    if not cell or cell in _USUAL:
        return _USUAL.get(cell)
    plain = _plain(unmarked(cell))
    return float(plain.replace(",", ".")) if _NUMBER.fullmatch(plain) else None


def has_number(cell: str) -> bool:
    return figure(cell) is not None or is_score(cell)


def is_mistyped(cell: str) -> bool:
    """Whether this is one key away from a score, as "8O" is."""
    return figure(cell) is None and bool(_MISTYPED.fullmatch(cell))


def counted(cell: str) -> tuple[str, str | None]:
    """Return the 3 of "Round 3", "3rd" or "3 cards" with what it counts, or else the cell."""
    if not cell.isdigit() and (found := _COUNTED.fullmatch(cell)):
        word = found[1] + found[3]
        if role_of(word) or len(word) < 3:
            return found[2], role_of(word)
    return cell, None


def whole(cell: str) -> int | None:
    """Return the whole number in a cell. "1.000" has none: it could be one or a thousand."""
    if cell in _USUAL:
        return _USUAL[cell]
    if not _NUMBER.fullmatch(plain := _plain(cell)) or _THOUSANDS.fullmatch(plain):
        return None
    number = Decimal(plain.replace(",", "."))
    return int(number) if number == int(number) else None


def read_number(
    cell: str, what: str, allowed: range, place: Place, player: str | None = None
) -> int | None:
    """Return None for a blank, which is never a zero. `what` is translated only when needed."""
    if cell in _BLANKS:
        return None
    number = _USUAL[cell] if cell in _USUAL else whole(unmarked(cell))
    if number is None or number not in allowed:
        problem = _(
            "“%(cell)s” can't be %(what)s. "
            "Write a whole number from %(least)d to %(most)d, in digits alone."
        )
        facts = {"cell": quoted(cell), "what": _(what), "least": allowed[0], "most": allowed[-1]}
        raise impossible(problem % facts, place, player)
    return number


def read_player(cell: str, place: Place) -> str:
    try:
        return read_name(cell, "player")
    except InvalidError as error:
        raise impossible(error.detail, place, quoted(cell) or None) from None
