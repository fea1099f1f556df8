"""Knows a game from our own export again, if its cells still agree with its transcript."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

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
    if transcript:
        old = transcript.sheet
        sheet = old.renamed(_respelled(draft, columns, old))
        draft.guests = tuple(sheet.names[seat] for seat in transcript.guests)
        if rows := _matched(draft.rows, columns, sheet, old):
            return _game(draft, replace(transcript, sheet=sheet), rows)
    problem = _(
        "This game was changed after it was exported, so it is read from its cells, without its "
        "house rules. To keep them, import the file unchanged and correct the game here."
    )
    warnings.add("edited-export", problem, draft.place)
    return None


def _respelled(draft: GameDraft, columns: dict[str, int], sheet: Sheet) -> list[str]:
    """Return the file's name for each seat. One that it lacks is known by the scores beside it."""
    written = {name_key(name): name for name in draft.players}
    known = set(map(name_key, sheet.names))
    if written.keys() == known or len(written) != len(known):
        return sheet.names
    shown = [name for name in SheetRow._fields if name in columns.keys() - {"player", "dealer"}]
    scores: dict[str, set[object]] = defaultdict(set)
    for row in draft.rows:
        cells = tuple(_plain(row.at(columns[name])) for name in shown)
        scores[name_key(row.at(columns["player"]))].add(cells)
    names, new = [], [key for key in written if key not in known]
    for name in sheet.names:
        own = (row for row in sheet_rows(sheet) if row.player == name)
        expected = {tuple(_plain(getattr(row, field)) for field in shown) for row in own}
        same = next((key for key in new if scores[key] == expected), None)
        if name_key(name) not in written and same:
            new.remove(same)
        names.append(written[same] if name_key(name) not in written and same else name)
    return names


def _matched(
    rows: Sequence[Row], columns: dict[str, int], sheet: Sheet, old: Sheet
) -> dict[Row, SheetRow]:
    """Pair the file's rows with the sheet's, in any order. Return no pairs unless all agree."""
    shown = [name for name in SheetRow._fields if name in columns]
    expected = sheet_rows(sheet)
    waiting = {tuple(_plain(getattr(row, name)) for name in shown): row for row in expected}
    if len(rows) != len(expected) or not sheet.has_scores:
        return {}
    # A name may be respelled among the players and not among the dealers.
    renamed = {was: now for was, now in zip(old.names, sheet.names, strict=True) if was != now}
    pairs = {}
    for row in rows:
        cells = (row.at(columns[name]) for name in shown)
        if renamed:
            cells = (
                renamed.get(c, c) if n == "dealer" else c for n, c in zip(shown, cells, strict=True)
            )
        if not (same := waiting.pop(tuple(map(_plain, cells)), None)):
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
        guests=draft.guests,
    )
