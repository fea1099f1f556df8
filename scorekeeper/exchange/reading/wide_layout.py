"""A row per hand, with the players side by side."""

from collections.abc import Iterator
from datetime import date

from scorekeeper.rules.i18n import gettext as _

from .cells import counted, is_blank, is_number, is_score, split_one_cell, unmarked, whole
from .choices import Role
from .dates import Calendar
from .drafts import GameDraft, HandDraft, Total, plays_have_tricks, read_hand, read_play
from .errors import SheetError
from .figures import follow_from, is_sum
from .grid import Row
from .headings import is_total, sums_up
from .model import Warnings
from .problems import refuse_row
from .tables import Table


def read_wide(table: Table, calendar: Calendar, warnings: Warnings) -> Iterator[GameDraft]:
    game: GameDraft | None = None
    totals_above = next(filter(None, (_totals(table, row) for row in reversed(table.above))), {})
    closed = False
    for row in table.body:
        if not _is_hand(table, row) or (game and _sums_bids(table, row, game)):
            totals = _totals(table, row)
            if totals and game is None and not totals_above:
                totals_above = totals
            elif totals and game and not closed and not _are_averages(table, row, game, totals):
                game.totals, closed = game.totals | totals, True
            continue
        name, stamp = table.cell(row, "game"), table.cell(row, "date")
        try:
            hand = read_hand(table, row)
            for seat, (player, columns) in enumerate(table.seats.items()):
                hand.plays[seat] = read_play(row, columns, player)
            day = calendar.read(stamp, row.place) if stamp else None
        except SheetError as error:
            refuse_row(table, row, error, warnings)
            continue
        starts = game is None or _starts_game(game, hand, name, day)
        if game and not starts and hand.number is None and _starts_over(game, hand, closed=closed):
            starts = True
            warnings.add("assumed-new-game", _("A new game is taken to start here."), row.place)
        elif game and closed and not starts:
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


def _starts_over(game: GameDraft, hand: HandDraft, *, closed: bool) -> bool:
    """After a row of totals, or where the cards jump back to the first hand's after a blank row."""
    first, second, last = (game.hands[at % len(game.hands)].cards or 0 for at in (0, 1, -1))
    gap = (hand.place.row or 0) > (game.hands[-1].place.row or 0) + 1
    return closed or (gap and hand.cards == first and abs(last - first) > abs(second - first) > 0)


def _counts_cards(game: GameDraft) -> bool:
    """Whether "Round" goes 5, 4, 3, and so gives the size of each hand and not its number."""
    return game.hands[0].number not in {0, 1} or (
        len(game.hands) > 1 and (game.hands[-1].number or 0) < (game.hands[-2].number or 0)
    )


def _sums_bids(table: Table, row: Row, game: GameDraft) -> bool:
    """Whether a row with no label sums up every column, and so only looks like a hand."""
    if row.meaning or table.cell(row, "cards") or table.cell(row, "hand") or len(game.hands) < 2:
        return False
    bids = [[play.bid for play in hand.plays.values()] for hand in game.hands]
    numbered = game.hands[-1].cards or game.hands[-1].number
    return bool(numbered) and is_sum(
        [whole(row.at(c.get("bid"))) for c in table.seats.values()], bids
    )


def _are_averages(table: Table, row: Row, game: GameDraft, totals: dict[int, Total]) -> bool:
    """With no label, a row that has the means or the bests of the hands is no row of totals."""
    points = [[hand.plays[seat].points for seat in totals] for hand in game.hands]
    values = [total.points for total in totals.values()]
    plain = not row.meaning and not any(map(is_total, table.labels(row)))
    return (
        plain
        and follow_from(values, points)
        and not (is_sum(values, points) or values == points[-1])
    )


def _is_hand(table: Table, row: Row) -> bool:
    if row.meaning or not table.has_hands:
        return row.meaning == "scores"
    counts = [counted(table.cell(row, "cards"))[0], counted(table.cell(row, "hand"))[0]]
    numbered = any(map(is_number, counts))
    # A game can be called "Final".
    names = {table.cell(row, "game"), table.cell(row, "dealer")} if numbered else set()
    if any(map(sums_up, set(table.labels(row)) - names)):
        return False
    if numbered:
        return True
    if any(len(count) > 2 and count[0].isalpha() for count in counts):
        # A footer such as "Bids made" has no bid and result for every player.
        return all(sum(is_score(row.at(at)) for at in c.values()) > 1 for c in table.seats.values())
    return any(_has_play(row, columns) for columns in table.seats.values())


def _has_play(row: Row, columns: dict[Role, int]) -> bool:
    # A total in a merged cell lies in the column of the bids, with nothing beside it.
    numbers = [role for role, index in columns.items() if is_number(row.at(index))]
    in_one = split_one_cell(row.at(columns.get("one-cell")))
    return bool(in_one) or "tricks" in numbers or ("bid" in numbers and len(numbers) > 1)


def _totals(table: Table, row: Row) -> dict[int, Total]:
    """Return the totals in a row, or nothing if it isn't a row of totals."""
    labels = [cell for cell in table.labels(row) if not is_blank(cell) and not is_number(cell)]
    labelled = row.meaning == "totals" or any(map(is_total, labels))
    if not labelled and any(label not in table.seats for label in labels):
        return {}
    totals = {}
    for seat, columns in enumerate(table.seats.values()):
        scores = [row.at(columns.get(role)) for role in ("total", "points", "one-cell")]
        numbers = [cell for index in columns.values() if is_number(cell := row.at(index))]
        cell = next(filter(None, scores), "")
        if not cell or (not labelled and not is_number(cell)) or is_total(cell):
            # A total in a merged cell lies in the first of its columns.
            cell = numbers[0] if len(numbers) == 1 else ""
        if (points := whole(unmarked(cell))) is not None and abs(points) < 10**7:
            totals[seat] = Total(points, row.place)
    seats = len(table.seats)
    could_be_places = all(1 <= total.points <= seats for total in totals.values())
    return totals if labelled or (len(totals) == seats and not could_be_places) else {}
