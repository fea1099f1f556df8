"""What goes into a spreadsheet, whichever kind of file it becomes.

The headings of games stay in English, since the reader knows them by name.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from itertools import count, groupby

from django.utils.translation import gettext as _

from scorekeeper.exchange.own_layout.rows import sheet_rows
from scorekeeper.exchange.own_layout.transcript import HEADING, Transcript
from scorekeeper.games.models import Entry, Game
from scorekeeper.leagues.models import League, Season
from scorekeeper.rules.log import Line, standing
from scorekeeper.rules.names import name_key
from scorekeeper.standings.table import table_of

from .walking import Progress, games_in_order, unwatched

Cell = str | int | float | date | None
Row = tuple[Cell, ...]

_GAME_COLUMNS = {
    "Game": 18,
    "Date": 12,
    "Hand": 8,
    "Cards": 8,
    "Trump": 11,
    "Dealer": 18,
    "Player": 18,
    "Bid": 7,
    "Tricks": 9,
    "Adjustment": 14,
    "Points": 9,
    "Total": 9,
    "Place": 9,
    "Team": 9,
    "Extras": 28,
    "Streak": 9,
    HEADING: 0,
}


@dataclass(frozen=True)
class Table:
    """`columns` has widths by heading, and 0 hides one.

    A line is drawn where the first `group` cells change.
    """

    title: str
    columns: dict[str, int]
    rows: Iterable[Row]
    group: int = 0


def game_table(game: Game) -> Table:
    return _games_table(game.league, [game])


def league_table(league: League, progress: Progress = unwatched) -> Table:
    return _games_table(league, games_in_order(league, Entry.objects.all(), progress))


def standings_table(league: League, season: Season | None) -> Table:
    headings = [_("Place"), _("Player"), _("Played"), _("Wins"), _("Points"), _("Hands")]
    headings += [_("Bids made"), _("Average score"), _("Rating")]
    rows = [
        (
            row.place,
            row.player.name,
            row.tally.played,
            row.tally.wins,
            round(row.points, 2),
            row.tally.hands,
            row.tally.made,
            None if row.average_score is None else round(row.average_score, 2),
            round(row.tally.rating.ordinal, 2),
        )
        for row in table_of(league, season).rows
    ]
    widths = {heading: len(heading) + 5 for heading in headings} | {headings[1]: 24}
    return Table(_("Standings"), widths, rows)


def _games_table(league: League, games: Iterable[Game]) -> Table:
    guests = set(league.players.filter(guest=True).values_list("name", flat=True))
    rows = (row for label, game in _labelled(games) for row in _game_rows(label, game, guests))
    return Table(_("Games"), _GAME_COLUMNS, rows, group=3)


def _labelled(games: Iterable[Game]) -> Iterator[tuple[str, Game]]:
    """Give the games of each day labels that differ, for that is how they are told apart."""
    for _day, same_day in groupby(games, key=lambda game: game.played_on):
        taken: set[str] = set()
        for game in (game for game in same_day if game.sheet.has_scores):
            label, numbers = game.name, count(len(taken) + 1)
            while not name_key(label) or name_key(label) in taken:
                label = f"{game.name} {next(numbers)}".strip()
            taken.add(name_key(label))
            yield label, game


def _game_rows(label: str, game: Game, guests: set[str]) -> Iterator[Row]:
    # An entry made since the game was loaded isn't on this sheet.
    lines = (Line(r.entry, r.changed) for r in game.entries.all() if r.sequence <= game.entry_count)
    seats = [seat for seat, name in enumerate(game.sheet.names) if name in guests]
    transcript = Transcript(game.sheet, standing(lines), game.counts_if_ended, seats).to_cell()
    for index, row in enumerate(sheet_rows(game.sheet)):
        yield label, game.played_on, *row, None if index else transcript
