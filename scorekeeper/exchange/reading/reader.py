"""From bytes to a reading: cells, tables, drafts, games."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Self

from scorekeeper.rules.i18n import gettext as _

from . import doubts
from .cells import read_player
from .choices import TABLE_LEFT_OUT, Choices, Mend, columns_problem
from .completeness import complete
from .dates import Calendar
from .drafts import GameDraft, plays_have_tricks
from .errors import Place, SheetError, quoted
from .exported import as_exported, check_transcripts, own_columns
from .files import read_grids
from .games import finish
from .grid import Grid
from .headings import heads_standings, words
from .long_layout import read_long
from .mending import column_mends, mended, with_columns
from .model import Game, Reading, Warnings
from .points_only import keep_totals
from .problems import locate
from .repeated import once_each
from .results_layout import read_results
from .row_meanings import hands_or_games, without_bid_rows, without_footers
from .seasons import played, without_season_total
from .skipped import skip_columns, skip_formulas, skip_rows
from .tables import Table, find_tables
from .titles import TitleDate, title_date
from .turning import turned
from .wide_layout import read_wide

# These say themselves that their row is left out.
_TELLING = {"doubt", "unfinished-hand", "repeated-game"}

# What came of a draft: by the way that its table is read, then by what is written for it.
_Finished = dict[object, dict[object, tuple[list[Game], Warnings]]]


def read_sheet(data: bytes, choices: Choices | None = None) -> Reading:
    """Read every game in a file or in pasted cells, or raise `SheetError`."""
    outcome = Survey(read_grids(data), choices or Choices()).outcome
    if isinstance(outcome, SheetError):
        raise outcome
    return outcome


class Survey:
    """A sheet with what each part was taken for, whether or not its `outcome` is a reading.

    `taken` has the rows that were used, and `mends` those that found their place.
    Given the `earlier` survey of the same grids, it works out only the games whose rows changed.
    """

    def __init__(self, grids: list[Grid], choices: Choices, earlier: Self | None = None) -> None:
        self.file, self.choices = grids, choices
        self._earlier: _Finished = earlier._finished if earlier else {}
        self._finished: _Finished = {}
        self.headings = _headings(grids)
        self.grids: dict[str | None, Grid] = {}
        self.tables: dict[str | None, list[Table]] = {}
        self.taken: dict[Place, str] = {}
        self.mends: dict[Mend, None] = {}
        self.warnings = Warnings()
        self.problems = self.warnings.problems = list[SheetError]()
        self.outcome: Reading | SheetError
        try:
            self.outcome = self._read([g for g in grids if g.rows])
        except SheetError as error:
            self.outcome = error
        del self._earlier

    def _read(self, grids: list[Grid]) -> Reading:
        grids = [grid for grid in grids if grid.name not in self.choices.skip_worksheets]
        tables = [table for grid in grids for table in self._tables(grid, alone=len(grids) == 1)]
        if grids and not tables and not self.problems:
            raise _unknown_layout(max(grids, key=lambda grid: len(grid.rows)))
        titles = [title_date(table, table.place.worksheet) for table in tables]
        stamps = [table.cell(row, "date") for table in tables for row in table.body]
        stamps += [title.cell for title in titles if title]
        calendar = Calendar(stamps, self.choices.date_order, self.warnings)
        check_transcripts(tables)
        read = [
            (t, self._games(t, title, calendar)) for t, title in zip(tables, titles, strict=True)
        ]
        order = {grid.name: position for position, grid in enumerate(grids)}
        if self.problems:
            self.problems.sort(key=lambda error: (order[error.worksheet], error.row or 0))
            self.problems[0].problems = self.problems
            raise self.problems[0]
        games = once_each(read, self.taken, self.warnings)
        if not games:
            problem = _("There are no scores to read. Check that this is the right file.")
            raise SheetError("no-games", problem)
        self._account(tables, games)
        self.warnings.sort(key=lambda warning: (order[warning.worksheet], warning.row or 0))
        return Reading(games, tuple(self.warnings))

    def _tables(self, grid: Grid, *, alone: bool) -> list[Table]:
        """Return the tables that games can be read from."""
        choices, warnings, whole = self.choices, self.warnings, Place(grid.name)
        if grid.hidden:
            warnings.add("skipped-worksheet", _("It is hidden, so it is left out."), whole)
            return []
        if heads_standings(grid.rows[0].cells) and not choices.layout:
            problem = _(
                "These are standings, which hold no games. Export the league's games instead."
            )
            if alone:
                raise SheetError("no-games", problem, whole)
            warnings.add("skipped-worksheet", problem, whole)
            return []
        if choices.turn and not choices.layout:
            grid = turned(grid, warnings)
        grid, applied = mended(grid, choices.mends)
        self.mends |= dict.fromkeys(applied)
        self.grids[grid.name] = grid
        found = [self._settle(table, grid) for table in find_tables(grid, choices.layout)]
        self.tables[grid.name] = found
        tables = [table for table in found if not columns_problem(table.columns)]
        if not tables:
            problem = _("No table of scores is recognised in it, so it is left out.")
            warnings.add("skipped-worksheet", problem, whole)
        return tables

    def _settle(self, table: Table, grid: Grid) -> Table:
        """The user's word on a column goes before our own doubts."""
        if table.header and table.header.meaning == TABLE_LEFT_OUT:
            return replace(table, columns=())
        mends = list(column_mends(table, grid.name, self.choices.mends))
        self.mends |= dict.fromkeys(mends)
        table = replace(table, settled=frozenset(mend.column for mend in mends))
        table = doubts.check_players(table, self.warnings)
        table = with_columns(table, mends) if mends else table
        if problem := columns_problem(table.columns):
            if not mends:
                problem = _(
                    "A name or a heading is missing here, or appears twice. "
                    "Correct the headings, or point out the columns."
                )
            if mends or table.seats:
                preview = grid.preview()
                self.problems.append(
                    SheetError("unknown-layout", problem, table.place, preview=preview)
                )
            return table
        for player, columns in table.seats.items():
            try:
                read_player(player, table.place)
            except SheetError as error:
                error.column = min(columns.values())
                self.problems.append(error)
        if plays_have_tricks(table):
            skip_formulas(table, self.warnings)
        doubts.check_beside(table, self.warnings)
        table = hands_or_games(without_bid_rows(table), self.choices.rows_are, self.warnings)
        return without_footers(without_season_total(table), self.warnings)

    def _games(self, table: Table, title: TitleDate | None, calendar: Calendar) -> list[Game]:
        # Whoever chooses a scoring wants it in place of the game's own.
        columns = {} if (choices := self.choices).scoring else own_columns(table)
        games, earlier = [], len(self.problems)
        try:
            drafts = list(_drafts(table, title, calendar, self.warnings))
        except SheetError as error:
            drafts = []
            self.problems.append(error)
        if not table.by_hand and not columns:
            drafts = played(drafts, choices.score_column, self.warnings)
        unread = {error.row for error in self.problems[earlier:]}
        way = (table.columns, table.points_by_hand, *columns.items(), replace(choices, mends=()))
        before, finished = self._earlier.get(way, {}), self._finished.setdefault(way, {})
        for draft in drafts:
            self._take(draft, "hand" if table.by_hand else "game")
            written = (draft.name, draft.played_on, *draft.rows, *draft.totals.items())
            found, notes = before.get(written) or self._finish(table, draft, columns)
            if not notes.problems:
                finished[written] = found, notes
            games += found
            self.warnings += notes
            # What a game lacks may be in a row that couldn't be read, so that isn't said twice.
            self.problems += [error for error in notes.problems or () if error.role or not unread]
        for problem in self.problems[earlier:]:
            locate(table, problem)
        doubts.check_games(table, games, self.warnings)
        return games

    def _finish(
        self, table: Table, draft: GameDraft, columns: dict[str, int]
    ) -> tuple[list[Game], Warnings]:
        notes = Warnings()
        notes.problems = []
        try:
            if columns and (game := as_exported(draft, columns, notes)):
                return [game], notes
            if table.points_by_hand:
                keep_totals(draft, self.choices.score_column, notes)
            if complete(draft, notes, self.choices.cards_from):
                return [finish(draft, self.choices, notes)], notes
        except SheetError as error:
            notes.refuse(error)
        return [], notes

    def _take(self, draft: GameDraft, row_is: str) -> None:
        sums = "totals" if row_is == "hand" else row_is
        self.taken |= {total.place: sums for total in draft.totals.values()}
        self.taken |= {play.place: row_is for hand in draft.hands for play in hand.plays.values()}

    def _account(self, tables: list[Table], games: tuple[Game, ...]) -> None:
        for table in tables:
            skip_columns(table, self.warnings)
        names = {name for game in games for name in game.players}
        for name in dict.fromkeys(table.place.worksheet for table in tables):
            for table in self.tables[name]:
                doubts.check_unread(table, names, self.warnings)
            told = {Place(w.worksheet, w.row) for w in self.warnings if w.code in _TELLING}
            told |= {table.header.place for table in self.tables[name] if table.header}
            skip_rows(self.grids[name].rows, told | self.taken.keys(), self.warnings)


def _headings(grids: list[Grid]) -> list[str]:
    """Return the words by which next week's sheet is known again, whatever its layout."""
    rows = (map(words, row.cells) for grid in grids[:5] for row in grid.rows[:10])
    said = ([word for word in row if word.replace(" ", "").isalpha()] for row in rows)
    return max(said, key=len, default=[])


def _unknown_layout(grid: Grid) -> SheetError:
    problem = _(
        "The layout isn't recognised. Point out the columns, "
        "or give them headings such as Date, Player, Hand, Cards, Bid and Tricks."
    )
    return SheetError("unknown-layout", problem, Place(grid.name), preview=grid.preview())


def _drafts(
    table: Table, title: TitleDate | None, calendar: Calendar, warnings: Warnings
) -> Iterator[GameDraft]:
    day = None
    if title:
        day = calendar.read(*title)
        if title.place.row and any(letter.isalpha() for letter in title.cell):
            problem = _("The date played is taken from “%(cell)s”.") % {"cell": quoted(title.cell)}
            warnings.add("assumed-date", problem, title.place)
    read = read_long if "player" in table.shared else read_wide if table.by_hand else read_results
    for draft in read(table, calendar, warnings):
        draft.played_on = draft.played_on or day
        yield draft
