"""From bytes to a reading: cells, tables, drafts, games."""

from collections.abc import Iterator

from scorekeeper.rules.i18n import gettext as _
from scorekeeper.rules.names import name_key

from .cells import read_player
from .choices import Choices, columns_problem
from .completeness import complete
from .dates import Calendar
from .drafts import GameDraft
from .errors import Place, SheetError, quoted
from .exported import as_exported, check_transcripts, own_columns
from .files import read_grids
from .games import finish
from .grid import Grid
from .headings import heads_standings
from .long_layout import read_long
from .model import Game, Reading, Warnings
from .results_layout import read_results
from .skipped import skip_above, skip_columns
from .tables import Table, find_tables
from .titles import TitleDate, title_date
from .wide_layout import read_wide


def read_sheet(data: bytes, choices: Choices | None = None) -> Reading:
    """Read every game in a file or in pasted cells, or raise `SheetError`."""
    choices = choices or Choices()
    warnings = Warnings()
    grids = [g for g in read_grids(data) if g.rows and g.name not in choices.skip_worksheets]
    tables = [
        (table, title_date(table, grid.name))
        for grid in grids
        for table in _tables(grid, choices, warnings, alone=len(grids) == 1)
    ]
    if grids and not tables:
        raise _unknown_layout(max(grids, key=lambda grid: len(grid.rows)))

    stamps = [table.cell(row, "date") for table, _title in tables for row in table.body]
    stamps += [title.cell for _table, title in tables if title]
    calendar = Calendar(stamps, choices.date_order, warnings)
    check_transcripts(table for table, _title in tables)
    games = tuple(
        game
        for table, title in tables
        for game in _games(table, _drafts(table, title, calendar, warnings), choices, warnings)
    )
    if not games:
        problem = _("There are no scores to read. Check that this is the right file.")
        raise SheetError("no-games", problem)
    _check_repeats(games, warnings)
    order = {grid.name: position for position, grid in enumerate(grids)}
    warnings.sort(key=lambda warning: (order[warning.worksheet], warning.row or 0))
    return Reading(games, tuple(warnings))


def _tables(grid: Grid, choices: Choices, warnings: Warnings, *, alone: bool) -> list[Table]:
    if grid.hidden:
        warnings.add("skipped-worksheet", _("It is hidden, so it is left out."), Place(grid.name))
        return []
    if heads_standings(grid.rows[0].cells) and not choices.layout:
        problem = _("These are standings, which hold no games. Export the league's games instead.")
        if alone:
            raise SheetError("no-games", problem, Place(grid.name))
        warnings.add("skipped-worksheet", problem, Place(grid.name))
        return []
    tables = find_tables(grid, choices.layout)
    if not tables:
        problem = _("No table of scores is recognised in it, so it is left out.")
        warnings.add("skipped-worksheet", problem, Place(grid.name))
    for table in tables:
        if table.header is None:
            continue
        for player in table.seats:
            read_player(player, table.header.place)
        if columns_problem(table.columns):
            problem = _(
                "A name or a heading is missing here, or appears twice. "
                "Correct the headings, or point out the columns."
            )
            raise SheetError("unknown-layout", problem, table.header.place, preview=grid.preview())
    return tables


def _unknown_layout(grid: Grid) -> SheetError:
    problem = _(
        "The layout isn't recognised. Point out the columns, "
        "or give them headings such as Date, Player, Hand, Cards, Bid and Tricks."
    )
    return SheetError("unknown-layout", problem, Place(grid.name), preview=grid.preview())


def _drafts(
    table: Table, title: TitleDate | None, calendar: Calendar, warnings: Warnings
) -> Iterator[GameDraft]:
    skip_above(table, warnings)
    skip_columns(table, warnings)
    day = None
    if title:
        day = calendar.read(*title)
        if title.place.row and any(letter.isalpha() for letter in title.cell):
            problem = _("The date played is taken from “%(cell)s”.") % {"cell": quoted(title.cell)}
            warnings.add("assumed-date", problem, title.place)
    read = read_long if "player" in table.shared else read_wide if table.has_hands else read_results
    for draft in read(table, calendar, warnings):
        draft.played_on = draft.played_on or day
        yield draft


def _games(
    table: Table, drafts: Iterator[GameDraft], choices: Choices, warnings: Warnings
) -> Iterator[Game]:
    # Whoever chooses a scoring wants it in place of the game's own.
    columns = {} if choices.scoring else own_columns(table)
    for draft in drafts:
        if columns and (game := as_exported(draft, columns, warnings)):
            yield game
        elif complete(draft, warnings):
            yield finish(draft, choices, warnings)


def _check_repeats(games: tuple[Game, ...], warnings: Warnings) -> None:
    """A workbook often sums its games up once more, on a worksheet of results."""
    seen = set()
    for game in games:
        key = game.played_on, frozenset(zip(map(name_key, game.players), game.totals, strict=True))
        if key in seen:
            problem = _("An earlier game has the same date, players and totals as this one.")
            warnings.add("repeated-game", problem, Place(game.worksheet, game.row))
        seen.add(key)
