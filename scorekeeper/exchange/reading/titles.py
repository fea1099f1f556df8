"""The date of a game whose table has no column for it: above the table, or on the tab."""

import re
from typing import NamedTuple

from .cells import is_number
from .dates import spelling
from .errors import Place
from .headings import words
from .tables import Table

_ABOUT_THE_FILE = re.compile(
    r"export|print|generat|creat|updat|saved|download|\bas of\b|\bsince\b|"
    r"druck|erstell|aktualis|\bstand\b|\bseit\b|gemaakt|bijgewerkt|\bsinds\b"
)


class TitleDate(NamedTuple):
    cell: str
    place: Place


def title_date(table: Table, worksheet: str | None) -> TitleDate | None:
    if "date" in table.shared or not (table.by_hand or "player" in table.shared):
        return None
    titles = [
        TitleDate(cell, row.place)
        for row in filter(None, [table.header, *reversed(table.above)])
        if not _ABOUT_THE_FILE.search(words(" ".join(filter(None, row.cells))))
        for cell in row.cells
        if cell and not is_number(cell)
    ]
    tab = [TitleDate(worksheet, Place(worksheet))] if worksheet else []
    dated = (title for title in (*titles, *tab) if any(spelling(title.cell) or ()))
    return next(dated, None)
