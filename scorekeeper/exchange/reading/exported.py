"""Knows a game from our own export again, if its cells still agree with its transcript."""

from collections.abc import Iterable, Sequence

from scorekeeper.exchange.own_layout.rows import SheetRow, played_hands, sheet_rows
from scorekeeper.exchange.own_layout.transcript import HEADING, Transcript
from scorekeeper.rules.i18n import gettext as _
from scorekeeper.rules.names import name_key
from scorekeeper.rules.sheet import Sheet

from . import limits
from .cells import whole
from .drafts import GameDraft
from .grid import Row, tidy
from .headings import words
from .model import Game, Hand, Warnings
from .tables import Table

_TRANSCRIPT = words(HEADING)


def own_columns(table: Table) -> dict[str, int]:
    """Return where our export's columns are, if this table is one."""
    found = {words(cell): at for at, cell in enumerate(table.header.cells if table.header else ())}
    if _TRANSCRIPT not in found or "player" not in table.shared:
        return {}
    return {name: found[name] for name in (*SheetRow._fields, _TRANSCRIPT) if name in found}


def check_transcripts(tables: Iterable[Table]) -> None:
    """A workbook can repeat a long cell at no cost, but playing each one through takes time."""
    columns = ((table, own_columns(table).get(_TRANSCRIPT)) for table in tables)
    limits.check_size(sum(len(row.at(at)) for table, at in columns for row in table.body))


def as_exported(draft: GameDraft, columns: dict[str, int], warnings: Warnings) -> Game | None:
    """Return None where the game has to be read from its cells, like any other."""
    cells = {row.at(columns.get(_TRANSCRIPT)) for row in draft.rows} - {""}
    if not cells:
        return None
    transcript = Transcript.from_cell(cells.pop()) if len(cells) == 1 else None
    if transcript and (rows := _matched(draft.rows, columns, transcript.sheet)):
        return _game(draft, transcript, rows)
    problem = _(
        "This game was changed after it was exported, so it is read from its cells, without its "
        "house rules. To keep them, import the file unchanged and correct the game here."
    )
    warnings.add("edited-export", problem, draft.place)
    return None


def _matched(rows: Sequence[Row], columns: dict[str, int], sheet: Sheet) -> dict[Row, SheetRow]:
    """Pair the file's rows with the sheet's, in any order. Return no pairs unless all agree."""
    shown = [name for name in SheetRow._fields if name in columns]
    expected = sheet_rows(sheet)
    waiting = {tuple(_plain(getattr(row, name)) for name in shown): row for row in expected}
    if len(rows) != len(expected) or not sheet.has_scores:
        return {}
    pairs = {}
    for row in rows:
        if not (same := waiting.pop(tuple(_plain(row.at(columns[n])) for n in shown), None)):
            return {}
        pairs[row] = same
    return pairs


def _plain(value: object) -> int | str:
    cell = tidy("" if value is None else str(value))
    return name_key(cell) if (number := whole(cell)) is None else number


def _game(draft: GameDraft, transcript: Transcript, rows: dict[Row, SheetRow]) -> Game:
    sheet = transcript.sheet
    cells = {(same.hand, same.player): same for same in rows.values()}
    starts = {same.hand: row.number for row, same in reversed(rows.items())}
    hands = []
    for hand in played_hands(sheet) if sheet.rules.bids else ():
        by_seat = [cells[hand.number, name] for name in sheet.names]
        hands.append(
            Hand(
                row=starts[hand.number],
                cards=hand.cards,
                bids=tuple(row.bid for row in by_seat),
                tricks=tuple(row.tricks for row in by_seat),
                points=tuple(row.points for row in by_seat),
                adjustments=tuple(row.adjustment or 0 for row in by_seat),
                dealer=hand.dealer,
                trump=hand.trump,
            )
        )
    scoring = sheet.rules.scoring
    return Game(
        worksheet=draft.place.worksheet,
        row=draft.place.row or 0,
        name=draft.name,
        played_on=draft.played_on,
        players=tuple(sheet.names),
        hands=tuple(hands),
        recorded_totals=tuple(sheet.totals),
        recomputed_totals=tuple(sheet.totals) if hands else None,
        scorings=(scoring.name,) if hands and scoring.name else (),
        scored_with=scoring if hands else None,
        transcript=transcript,
    )
