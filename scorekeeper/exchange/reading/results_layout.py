"""A row per game, with each player's total, and a blank for those who were away."""

from collections import Counter
from collections.abc import Iterator

from .cells import is_number
from .columns import is_absent
from .dates import Calendar
from .drafts import GameDraft, Total, read_points
from .headings import is_summary, is_total
from .model import Warnings
from .skipped import skip_row
from .tables import Table


def read_results(table: Table, calendar: Calendar, warnings: Warnings) -> Iterator[GameDraft]:
    sums: Counter[str] = Counter()
    columns = {player: max(roles.values()) for player, roles in table.seats.items()}
    for row in table.body:
        name, stamp = table.cell(row, "game"), table.cell(row, "date")
        # A dated game can well be called "Final".
        labels = [stamp] if stamp else table.labels(row)
        if any(is_total(cell) or is_summary(cell) for cell in labels):
            continue
        cells = {
            player: row.at(index) for player, index in columns.items() if index < len(row.cells)
        }
        if not any(map(is_number, cells.values())):
            continue
        scores = {
            player: points
            for player, cell in cells.items()
            if not is_absent(cell) and (points := read_points(cell, row.place, player)) is not None
        }
        if not name and not stamp and scores == dict(sums):
            skip_row(row, warnings)
            continue
        sums.update(scores)
        day = calendar.read(stamp, row.place) if stamp else None
        totals = {seat: Total(points, row.place) for seat, points in enumerate(scores.values())}
        yield GameDraft(row.place, name or None, day, list(scores), totals=totals)
