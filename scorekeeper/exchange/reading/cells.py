"""Numbers and names, as people type them."""

import re
import unicodedata
from decimal import Decimal

from scorekeeper.rules.errors import InvalidError
from scorekeeper.rules.i18n import gettext as _
from scorekeeper.rules.names import read_name

from .errors import Place, impossible, quoted

_NUMBER = re.compile(r"[+-]?\d{1,15}(?:[.,]\d{0,20})?(?:[eE][+-]?\d{1,2})?", re.ASCII)
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
_ONE_CELL = re.compile(r"(\d{1,3}) ?/ ?(\d{1,3}|[^\W\d]{1,12})?(?: ?= ?(.{0,12}))?")
_BLANKS = {"", "-", "--", "–", "—"}


def _plain(cell: str) -> str:
    if cell.isascii():
        return cell
    return unicodedata.normalize("NFKC", cell).replace("−", "-").replace("–", "-")


def is_blank(cell: str) -> bool:
    return cell in _BLANKS


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(_plain(cell)))


def split_one_cell(cell: str) -> tuple[str, str, str] | None:
    """Return the three parts of "bid/tricks=points"."""
    found = _ONE_CELL.fullmatch(_plain(cell))
    return (found[1], found[2] or "", found[3] or "") if found else None


def is_score(cell: str) -> bool:
    return is_number(cell) or split_one_cell(cell) is not None


def whole(cell: str) -> int | None:
    """Return the whole number in a cell. "1.000" has none: it could be one or a thousand."""
    plain = _plain(cell)
    if len(plain) < 16 and plain.isascii() and plain.isdigit():
        return int(plain)
    if not _NUMBER.fullmatch(plain) or _THOUSANDS.fullmatch(plain):
        return None
    number = Decimal(plain.replace(",", "."))
    return int(number) if number == int(number) else None


def read_number(
    cell: str, what: str, allowed: range, place: Place, player: str | None = None
) -> int | None:
    """Return None for a blank, which is never a zero."""
    if cell in _BLANKS:
        return None
    number = whole(cell)
    if number is None or number not in allowed:
        problem = _(
            "“%(cell)s” can't be %(what)s. "
            "Write a whole number from %(least)d to %(most)d, in digits alone."
        )
        facts = {"cell": quoted(cell), "what": what, "least": allowed[0], "most": allowed[-1]}
        raise impossible(problem % facts, place, player)
    return number


def read_player(cell: str, place: Place) -> str:
    try:
        return read_name(cell, "player")
    except InvalidError as error:
        raise impossible(error.detail, place, quoted(cell) or None) from None
