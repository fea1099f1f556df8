"""A row per hand, with the players side by side."""

from collections.abc import Iterator
from datetime import date

from scorekeeper.rules.i18n import gettext as _

from .cells import is_blank, is_number, is_score, whole
from .dates import Calendar
from .drafts import (
    GameDraft,
    HandDraft,
    Total,
    plays_have_tricks,
    read_hand,
    read_play,
    read_points,
)
from .grid import Row
from .headings import is_summary, is_total
from .model import Warnings
from .skipped import skip_row
from .tables import Table


def read_wide(table: Table, calendar: Calendar, warnings: Warnings) -> Iterator[GameDraft]:
    game: GameDraft | None = None
    totals_above = next(filter(None, (_totals(table, row) for row in reversed(table.above))), {})
    closed = False
    for row in table.body:
        if not _is_hand(table, row):
            totals = _totals(table, row)
            if totals and game is None and not totals_above:
                totals_above = totals
            elif totals and game is not None and not closed:
                game.totals, closed = game.totals | totals, True
            elif _has_scores(table, row) and (
                is_number(table.cell(row, "cards")) or not any(map(is_summary, table.labels(row)))
            ):
                skip_row(row, warnings)
            continue
        hand = read_hand(table, row)
        for seat, (player, columns) in enumerate(table.seats.items()):
            hand.plays[seat] = read_play(row, columns, player)
        name, stamp = table.cell(row, "game"), table.cell(row, "date")
        day = calendar.read(stamp, row.place) if stamp else None
        starts = game is None or _starts_game(game, hand, name, day)
        if game and closed and not starts:
            if hand.number is None:
                starts = True
                problem = _("A new game is taken to start here, after the totals of the last one.")
                warnings.add("assumed-new-game", problem, row.place)
            else:
                game.totals, closed = {}, False  # The hands run on, so that was a subtotal.
        if game is None or starts:
            if game:
                yield game
            day = day or (game.played_on if game else None)
            game = GameDraft(
                row.place, name or None, day, list(table.seats), plays_have_tricks(table)
            )
            game.side_by_side = True
            game.totals, totals_above, closed = totals_above, {}, False
        game.hands.append(hand)
    if game:
        yield game


def _starts_game(game: GameDraft, hand: HandDraft, name: str, day: date | None) -> bool:
    if (name and name != game.name) or (day and day != game.played_on):
        return True
    return hand.number == 1 and (game.hands[-1].number or 0) > 1 and not _counts_cards(game)


def _counts_cards(game: GameDraft) -> bool:
    """Whether "Round" goes 5, 4, 3, and so gives the size of each hand and not its number."""
    return game.hands[0].number not in {0, 1} or (
        len(game.hands) > 1 and (game.hands[-1].number or 0) < (game.hands[-2].number or 0)
    )


def _has_scores(table: Table, row: Row) -> bool:
    return any(is_score(row.at(column.index)) for column in table.columns if column.player)


def _is_hand(table: Table, row: Row) -> bool:
    numbered = is_number(table.cell(row, "cards")) or is_number(table.cell(row, "hand"))
    # A game can be called "Final".
    names = {table.cell(row, "game"), table.cell(row, "dealer")} if numbered else set()
    if any(is_total(cell) or is_summary(cell) for cell in set(table.labels(row)) - names):
        return False
    if numbered:
        return True
    for columns in table.seats.values():
        cell = row.at(columns.get("one-cell"))
        if is_score(cell) and not is_number(cell):
            return True
        # A total in a merged cell lies in the column of the bids, with nothing beside it.
        numbers = [role for role, index in columns.items() if is_number(row.at(index))]
        if "tricks" in numbers or ("bid" in numbers and len(numbers) > 1):
            return True
    return False


def _totals(table: Table, row: Row) -> dict[int, Total]:
    """Return the totals in a row, or nothing if it isn't a row of totals."""
    labels = [cell for cell in table.labels(row) if not is_blank(cell) and not is_number(cell)]
    labelled = any(map(is_total, labels))
    if not labelled and any(label not in table.seats for label in labels):
        return {}
    totals = {}
    for seat, (player, columns) in enumerate(table.seats.items()):
        scores = [row.at(columns.get(role)) for role in ("total", "points", "one-cell")]
        numbers = [cell for index in columns.values() if is_number(cell := row.at(index))]
        cell = next(filter(None, scores), "")
        if not cell or (not labelled and not is_number(cell)) or is_total(cell):
            # A total in a merged cell lies in the first of its columns.
            cell = numbers[0] if len(numbers) == 1 else ""
        if labelled or whole(cell) is not None:
            points = read_points(cell, row.place, player)
            if points is not None:
                totals[seat] = Total(points, row.place)
    seats = len(table.seats)
    could_be_places = all(1 <= total.points <= seats for total in totals.values())
    return totals if labelled or (len(totals) == seats and not could_be_places) else {}
