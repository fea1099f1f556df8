r"""Reads games out of spreadsheets, with no Django and without storing anything.

>>> reading = read_sheet(b"Cards,Alice,Ben\n2,1/1=11,0/1=0\n1,0/0=10,0/1=0\n")
>>> reading.games[0].totals, reading.games[0].scoring
((21, 0), 'exact-only')
"""

from .choices import ROLES, SEAT_ROLES, Choices, Column, Layout, Mend
from .errors import PreviewRow, SheetError
from .limits import MOST_BYTES
from .model import Game, Hand, Reading, SheetWarning
from .reader import read_sheet

__all__ = [
    "MOST_BYTES",
    "ROLES",
    "SEAT_ROLES",
    "Choices",
    "Column",
    "Game",
    "Hand",
    "Layout",
    "Mend",
    "PreviewRow",
    "Reading",
    "SheetError",
    "SheetWarning",
    "read_sheet",
]
