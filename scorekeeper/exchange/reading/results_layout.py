"""A row per game, with each player's total, and a blank for those who were away."""

from collections.abc import Iterator

from .dates import Calendar
from .drafts import GameDraft, Total, read_points
from .errors import SheetError
from .model import Warnings
from .problems import refuse_row
from .tables import Table


def read_results(table: Table, calendar: Calendar, warnings: Warnings) -> Iterator[GameDraft]:
    columns = {player: min(roles.values()) for player, roles in table.seats.items()}
    for row in (row for row in table.body if row.meaning != "totals"):
        name, stamp = table.cell(row, "game"), table.cell(row, "date")
        try:
            day = calendar.read(stamp, row.place) if stamp else None
            filled = ((who, cell) for who, at in columns.items() if (cell := row.at(at)))
            read = {who: read_points(cell, row.place, who) for who, cell in filled}
        except SheetError as error:
            refuse_row(table, row, error, warnings)
            continue
        scores = {player: points for player, points in read.items() if points is not None}
        totals = {seat: Total(points, row.place) for seat, points in enumerate(scores.values())}
        yield GameDraft(row.place, name or None, day, list(scores), totals=totals)
