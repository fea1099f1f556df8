"""Dates in any spelling. One file puts the day first throughout, or the month."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import date, timedelta
from typing import NamedTuple

from scorekeeper.rules.i18n import gettext as _

from .cells import is_number
from .choices import DateOrder
from .errors import Place, impossible, quoted
from .headings import words
from .model import Warnings

_MONTH_NAMES = (
    "jan january januar januari janner",
    "feb february februar februari",
    "mar march marz maerz mrz maart mrt",
    "apr april",
    "may mai mei",
    "jun june juni",
    "jul july juli",
    "aug august augustus",
    "sep sept september",
    "oct october okt oktober",
    "nov november",
    "dec december dez dezember",
)
_MONTHS = {name: month for month, names in enumerate(_MONTH_NAMES, 1) for name in names.split()}
_MONTH = f"(?P<month>{'|'.join(_MONTHS)})"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|e)?"
_YEAR = r"(?P<year>\d{4}|\d\d)"
_NAMED = [
    re.compile(rf"\b(?P<year>\d{{4}}) {_MONTH} {_DAY}\b"),
    re.compile(rf"\b{_DAY} ?(?:of )?{_MONTH} ?{_YEAR}\b"),
    re.compile(rf"\b{_MONTH} {_DAY} {_YEAR}\b"),
]
_TIME = re.compile(r"(?:T|\b)\d\d?:\d\d(?::\d\d(?:\.\d+)?)?")
_YEAR_FIRST = re.compile(r"(?<!\d)(\d{4})[-/._ ](\d\d?)[-/._ ](\d\d?)(?!\d)")
_YEAR_LAST = re.compile(r"(?<!\d)(\d\d?)([-/._]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?!\d)")
_COMPACT = re.compile(r"(\d{4})(\d\d)(\d\d)")
_SERIAL_ZERO = date(1899, 12, 30)
_SERIALS = range(18_264, 73_051)  # 1950 to 2099


class Spelling(NamedTuple):
    """The date that a text means when read each way, or None where it means none."""

    day_first: date | None
    month_first: date | None


def spelling(cell: str) -> Spelling | None:
    """Find a date in a text, or return None if it holds nothing like one."""
    text = _TIME.sub(" ", unicodedata.normalize("NFKC", cell[:200]))
    if found := _YEAR_FIRST.search(text) or _COMPACT.fullmatch(text):
        day = _date(found[1], int(found[2]), found[3])
        return Spelling(day, day)
    if found := _YEAR_LAST.search(text):
        first, _mark, second, year = found.groups()
        return Spelling(_date(year, int(second), first), _date(year, int(first), second))
    for pattern in _NAMED:
        if found := pattern.search(words(text)):
            day = _date(found["year"], _MONTHS[found["month"]], found["day"])
            return Spelling(day, day)
    if is_number(text) and (serial := int(float(text.replace(",", ".")))) in _SERIALS:
        day = _SERIAL_ZERO + timedelta(serial)
        return Spelling(day, day)
    return None


def _date(year: str, month: int, day: str) -> date | None:
    number = int(year)
    if len(year) == 2:
        number += 2000 if number < 69 else 1900
    try:
        return date(number, month, int(day)) if 1900 <= number < 2100 else None
    except ValueError:
        return None


class Calendar:
    """Reads the dates of one file, having seen them all."""

    def __init__(self, cells: Iterable[str], chosen: DateOrder | None, warnings: Warnings) -> None:
        self._spellings = {cell: spelling(cell) for cell in dict.fromkeys(cells)}
        self._warnings = warnings
        proofs = (
            found.day_first is not None
            for found in self._spellings.values()
            if found and (found.day_first is None) != (found.month_first is None)
        )
        self._day_first = chosen == "day-first" if chosen else next(proofs, None)

    def read(self, cell: str, place: Place) -> date:
        found = self._spellings.get(cell)
        if found is None or not any(found):
            problem = _("“%(cell)s” isn't a date. Write it like 2025-11-06.")
            raise impossible(problem % {"cell": quoted(cell)}, place)
        if self._day_first is None and found.day_first != found.month_first:
            self._day_first = True
            problem = _(
                "“%(cell)s” could have the day or the month first, and no date in the file says "
                "which. The dates are read with the day first. Choose the order."
            )
            self._warnings.add("ambiguous-date", problem % {"cell": quoted(cell)}, place)
        day = found.day_first if self._day_first else found.month_first
        if day is None:
            problem = _(
                "“%(cell)s” has its day and month in another order than the one in use. "
                "Write it like 2025-11-06, or choose the other order."
            )
            raise impossible(problem % {"cell": quoted(cell)}, place)
        return day
