"""A result from paper: only a date and totals."""

from collections.abc import Mapping, Sequence
from datetime import date
from uuid import uuid4

from scorekeeper.common.locking import writing
from scorekeeper.leagues.models import League
from scorekeeper.rules.entries import PaperResult
from scorekeeper.rules.errors import InvalidError
from scorekeeper.rules.house_rules import read_teams
from scorekeeper.rules.sheet import Sheet
from scorekeeper.rules.start import new_sheet

from .access import Author
from .lifecycle import start_game
from .models import Game
from .write import record

Seats = list[list[int]]


def add_paper_result(
    *,
    league: League,
    played_on: date,
    totals: Mapping[str, int],
    author: Author,
    teams: Seats | None = None,
) -> Game:
    """`teams` count seats in the order of `totals`. By default they are read from the totals."""
    if teams is None:
        teams = teams_by_totals(league, list(totals.values()))
    sheet = paper_sheet(league, list(totals), teams)
    with writing():
        game = start_game(league=league, sheet=sheet, played_on=played_on)
        result = PaperResult(id=uuid4(), totals=tuple(totals.values()))
        return record(game_id=game.pk, entries=[result], author=author)


def teams_by_totals(league: League, totals: Sequence[int]) -> Seats | None:
    """Partners share a total. Return [] for a table with no teams, and None if it's unclear."""
    try:
        usual = read_teams(league.house_rules.get("teams"), len(totals))
    except InvalidError:
        usual = None
    if not usual:
        return []
    level = [[seat for seat, own in enumerate(totals) if own == total] for total in {*totals}]
    return sorted(level) if sorted(map(len, level)) == sorted(map(len, usual)) else None


def paper_sheet(league: League, names: list[str], teams: Seats | None = None) -> Sheet:
    """Return a sheet by the house rules, or by what matters of them if they don't fit the table."""
    # The league's own teams are seats, and paper doesn't say who sat where.
    partners = {"teams": teams or None}
    try:
        return new_sheet(names, league.house_rules | partners, first_dealer=None)
    except InvalidError:
        kept = ("preset", "scoring", "lowest_wins")
        rules = {rule: value for rule, value in league.house_rules.items() if rule in kept}
        return new_sheet(names, rules | partners, first_dealer=None)
