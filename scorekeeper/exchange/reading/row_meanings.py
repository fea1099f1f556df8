"""With no bids to go by, a row of numbers can be a hand, a game, or a footer that sums them up."""

from collections.abc import Collection
from dataclasses import replace
from itertools import accumulate

from scorekeeper.rules.i18n import gettext as _

from .cells import figure, has_number
from .choices import LEFT_OUT, Column, Role, RowsAre
from .figures import Figures, figures, follow_from, is_sum, look_like_hands
from .grid import Row, down
from .headings import is_total, role_of, sums_up, words
from .model import Warnings
from .tables import Table

_COUNTERS: dict[bool, tuple[Role, Role]] = {True: ("game", "hand"), False: ("hand", "game")}
# A footer is held against this many rows at most, which bounds the work on a sheet full of them.
_COMPARED = 2000


def without_bid_rows(table: Table) -> Table:
    """Where a hand has a row labelled "Bid" and one labelled "Score", only its score is kept."""
    lead = range(0 if table.has_hands else min(table.owners, default=0))
    said = [{role_of(row.at(at)) for at in lead} for row in table.body[:12]]
    if not {"bid"} < set().union(*said) & {"bid", "points", "total"}:
        return table
    body, bids = [], list[Row]()
    for row in table.body:
        if not row.meaning and any(role_of(row.at(at)) in {"bid", "tricks"} for at in lead):
            bids.append(row)
            continue
        cells = [row.at(at) or (bids or [row])[0].at(at) for at in lead]
        body.append(replace(row, cells=(*cells, *row.cells[len(lead) :])))
        bids = []
    return replace(table, body=body)


def hands_or_games(table: Table, chosen: RowsAre | None, warnings: Warnings) -> Table:
    shared, rows = table.shared.keys(), table.sample
    numbered = bool(shared & {"hand", "cards"})
    if table.has_hands or not rows or ("player" in shared and not numbered):
        return table
    days = {table.cell(row, "date") for row in rows} - {""} or {""}
    scores = (c.index for c in table.columns if c.role in {"points", "total"})
    first = down(rows[:30])
    small = look_like_hands(figures(first[at]) for at in scores)
    # The numbers and the headings each have their say, and a question comes where they differ.
    if numbered:
        headed = "cards" in shared or len(rows) > len(days)
        hands = headed and (small or "cards" in shared)
    else:
        headed = not shared & {"date", "game"}
        hands = small and len(rows) >= 3 * len(days)
    if chosen:
        hands = chosen == "hands"
    elif hands != headed:
        problem = _("Each row is read as a whole game, but could be a hand of one. Choose which.")
        if hands:
            problem = _("Each row is read as a hand of one game, but could be a whole game.")
        warnings.add("ambiguous-rows", problem, table.place)
    # What counts the rows, counts whatever they are.
    columns, (old, new) = table.columns, _COUNTERS[hands]
    each_its_own = len({table.cell(row, old) for row in rows}) == len(rows)
    if new not in shared and (each_its_own or not hands):
        columns = tuple(Column(c.index, new) if c.role == old else c for c in columns)
    return replace(table, columns=columns, points_by_hand=hands)


def without_footers(table: Table, warnings: Warnings) -> Table:
    """Keep the rows that are games, or hands and their totals, each with its meaning."""
    if table.has_hands or "player" in table.shared:
        return table
    written = ((row, table.scores(row)) for row in table.body)
    rows = {
        row: figures(cells) for row, cells in written if _has_scores(table, row, cells.values())
    }
    placed = [row for row in rows if table.is_placed(row)]
    if table.points_by_hand and not table.shared.keys() & {"hand", "cards"}:
        placed = []  # Such a sheet has its date once, and not beside each hand.
    all_games = [rows[row] for row in placed[:_COMPARED]]
    body: list[Row] = []
    recent: list[Figures] = []
    in_footer = False
    for row, values in rows.items():
        label = next((cell for cell in table.labels(row) if cell and figure(cell) is None), "")
        meaning = row.meaning or "scores"
        if not row.meaning and not table.is_placed(row):
            apart = bool(placed or label) or row is table.body[-1]
            after = bool(placed) and row.number > placed[-1].number and not label[:1].isdigit()
            if is_total(label) or (len(recent) > (not placed) and is_sum(values, recent)):
                meaning = "totals"
            elif (
                sums_up(label)
                or (after and (in_footer or label in table.seats))
                or (apart and any(follow_from(values, games) for games in (recent, all_games)))
            ):
                meaning = LEFT_OUT
            elif after and (label or len(body) == len(placed)):
                meaning = LEFT_OUT
                problem = _("This row has no date or number, so it is left out as a footer.")
                warnings.add("doubt", problem, row.place)
        elif not row.meaning and not table.points_by_hand:
            meaning = _game_or_sum(table, row, values, (recent, all_games), warnings)
        in_footer = meaning != "scores" and not row.meaning
        # Only the user's word makes a game "scores", so that it is doubted no more.
        plain = meaning == "scores" and not table.points_by_hand
        body += [row if plain else replace(row, meaning=meaning)] if meaning != LEFT_OUT else []
        recent = [*recent[-_COMPARED:], values] if meaning == "scores" else []
    # With no headings and no row kept, only these say where the table is.
    return replace(table, body=body, above=table.above or ([] if body else table.body))


def _game_or_sum(
    table: Table,
    row: Row,
    values: Figures,
    above: tuple[list[Figures], list[Figures]],
    warnings: Warnings,
) -> str:
    """A sum or a mean can have a date too, as in "Total at 31/03/2025"."""
    (recent, games), stamp, at = above, table.cell(row, "date"), next(iter(values), 0)
    labelled = sums_up(stamp) or sums_up(table.cell(row, "game"))
    runs = (recent, games[:-1]) if labelled or row is table.body[-1] else ()
    follows = any(
        follow_from(values, run) for run in runs if values not in run and len(run) > 2 - labelled
    )
    sums = enumerate(accumulate(game.get(at, 0) for game in recent[:-13:-1]), 1)
    follows |= any(
        n > 1 and total == values.get(at) and is_sum(values, recent[-n:]) for n, total in sums
    )
    if not follows and (not sums_up(stamp) or "final" in words(stamp)):
        return "scores"
    if not (follows and labelled):
        problem = _("This row looks like a sum or an average of other games, so it is left out.")
        warnings.add("doubt", problem, row.place)
    return LEFT_OUT


def _has_scores(table: Table, row: Row, cells: Collection[str]) -> bool:
    """A digit may be a mistyped score, unless it is in a note such as "Next game 4 March"."""
    if any(map(has_number, cells)):
        return True
    typed = any(sign.isdigit() or sign == "#" for cell in cells for sign in cell)
    return typed and (len(cells) == len(table.seats) or table.is_placed(row))
