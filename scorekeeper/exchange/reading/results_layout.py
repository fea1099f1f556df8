"""A row per game, with each player's total, and a blank for those who were away."""

from collections.abc import Iterator

from .dates import Calendar
from .drafts import GameDraft, Total, read_points
from .errors import SheetError
from .model import Warnings
from .problems import refuse_row
from .tables import Table


def read_results(table: Table, calendar: Calendar, warnings: Warnings) -> Iterator[GameDraft]:
    order = {player: seat for seat, player in enumerate(table.seats)}
    for row in (row for row in table.body if row.meaning != "totals"):
        name, stamp = table.cell(row, "game"), table.cell(row, "date")
        try:
            day = calendar.read(stamp, row.place) if stamp else None
            cells = {table.owners[at]: cell for at, cell in table.scores(row).items()}
            came = sorted(cells, key=order.__getitem__)
            read = {who: read_points(cells[who], row.place, who) for who in came}
        except SheetError as error:
            refuse_row(table, row, error, warnings)
            continue
        scores = {player: points for player, points in read.items() if points is not None}
        totals = {seat: Total(points, row.place) for seat, points in enumerate(scores.values())}
        yield GameDraft(row.place, name or None, day, list(scores), totals=totals, rows=[row])
