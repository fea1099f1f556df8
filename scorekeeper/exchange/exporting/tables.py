"""What goes into a spreadsheet, whichever kind of file it becomes.

The headings of games stay in English, since the reader knows them by name.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from itertools import count, groupby

from django.utils.translation import gettext as _

from scorekeeper.games.models import Game
from scorekeeper.leagues.models import League, Season
from scorekeeper.rules.names import name_key
from scorekeeper.rules.sheet import Sheet
from scorekeeper.standings.table import table_of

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
}


@dataclass(frozen=True)
class Table:
    """`columns` has widths by heading. A line is drawn where the first `group` cells change."""

    title: str
    columns: dict[str, int]
    rows: Iterable[Row]
    group: int = 0


def game_table(game: Game) -> Table:
    return _games_table([game])


def league_table(league: League) -> Table:
    return _games_table(league.games.order_by("played_on", "created_at", "pk").iterator(200))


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


def _games_table(games: Iterable[Game]) -> Table:
    rows = (
        (label, game.played_on, *row)
        for label, game in _labelled(games)
        for row in _sheet_rows(game.sheet)
    )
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


def _sheet_rows(sheet: Sheet) -> Iterator[Row]:
    hands = [hand for hand in sheet.hands if hand.complete and hand.bids]
    totals = [0] * len(sheet.seats)
    for hand in hands:
        dealer = None if hand.dealer is None else sheet.names[hand.dealer]
        for seat in sheet.circle:
            # A latecomer's starting points have no column, so they adjust the first hand.
            start = sheet.seats[seat].starting_points if hand is hands[0] else 0
            adjustment = hand.adjusted.get(seat, 0) + start
            points = hand.points.get(seat, 0) + start
            totals[seat] += points
            play = hand.bids.get(seat), hand.tricks.get(seat), adjustment or None
            where = hand.number, hand.cards, hand.trump, dealer
            yield *where, sheet.names[seat], *play, points, totals[seat]
    if not hands or totals != list(sheet.totals):
        for seat in sheet.circle:
            yield *(None,) * 4, sheet.names[seat], *(None,) * 4, sheet.totals[seat]
