"""Dates in any spelling. One file puts the day first throughout, or the month or the year."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache
from typing import NamedTuple, get_args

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
    year_first: date | None = None


def is_date(cell: str) -> bool:
    """Whether a cell looks like a date even with no heading to say so, which no number does."""
    return len(cell) > 5 and not is_number(cell) and spelling(cell) is not None


@lru_cache(maxsize=4096)
def spelling(cell: str) -> Spelling | None:
    """Find a date in a text, or return None if it holds nothing like one."""
    text = _TIME.sub(" ", unicodedata.normalize("NFKC", cell[:200]))
    if found := _YEAR_FIRST.search(text) or _COMPACT.fullmatch(text):
        return Spelling(*[_date(found[1], int(found[2]), found[3])] * 3)
    if found := _YEAR_LAST.search(text):
        first, _mark, second, last = found.groups()
        backwards = _date(first, int(second), last) if len(first) == len(last) == 2 else None
        return Spelling(_date(last, int(second), first), _date(last, int(first), second), backwards)
    for pattern in _NAMED:
        if found := pattern.search(words(text)):
            return Spelling(*[_date(found["year"], _MONTHS[found["month"]], found["day"])] * 3)
    if is_number(text) and (serial := int(float(text.replace(",", ".")))) in _SERIALS:
        return Spelling(*[_SERIAL_ZERO + timedelta(serial)] * 3)
    return None


def _date(year: str, month: int, day: str) -> date | None:
    number = int(year)
    if len(year) == 2:
        number += 2000 if number < 69 else 1900
    try:
        return date(number, month, int(day)) if 1900 <= number < 2100 else None
    except ValueError:
        return None


def _orders(spellings: dict[str, Spelling]) -> list[int]:
    """Return the orders that read the most dates, as indexes into a `Spelling`."""
    days = [[day for found in spellings.values() if (day := found[order])] for order in range(3)]
    most = max(map(len, days))
    orders = [order for order in range(3) if len(days[order]) == most]
    if most and 2 in orders[1:]:
        # Nearly any 13/11/25 could be in 2013, so the year comes first only with some reason.
        usual, backwards = days[orders[0]], days[2]
        tighter = (max(usual) - min(usual) - (max(backwards) - min(backwards))).days
        later = max(usual) < max(backwards) <= datetime.now(UTC).date()
        if tighter < -365 or not (tighter > 365 or later or any("-" in c for c in spellings)):
            orders.remove(2)
    return orders


class Calendar:
    """Reads the dates of one file, having seen them all."""

    def __init__(self, cells: Iterable[str], chosen: DateOrder | None, warnings: Warnings) -> None:
        spellings = {cell: found for cell in dict.fromkeys(cells) if (found := spelling(cell))}
        self._warnings = warnings
        self._orders = [get_args(DateOrder).index(chosen)] if chosen else _orders(spellings)

    def read(self, cell: str, place: Place) -> date:
        found = spelling(cell)
        if found is None or not any(found):
            problem = _("“%(cell)s” isn't a date. Write it like 2025-11-06.")
            raise impossible(problem % {"cell": quoted(cell)}, place)
        day, *others = dict.fromkeys(found[order] for order in self._orders)
        if day is None:
            problem = _(
                "“%(cell)s” has its day and month in another order than the one in use. "
                "Write it like 2025-11-06, or choose the other order."
            )
            raise impossible(problem % {"cell": quoted(cell)}, place)
        if other := next(filter(None, others), None):
            del self._orders[1:]
            problem = _(
                "“%(cell)s” is read as %(day)s but could be %(other)s, and no date in the file "
                "says which. Choose the order of day, month and year."
            )
            facts = {"cell": quoted(cell), "day": day, "other": other}
            self._warnings.add("ambiguous-date", problem % facts, place)
        return day
