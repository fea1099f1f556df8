"""A result from paper: only a date and totals."""

from collections.abc import Mapping
from datetime import date
from uuid import uuid4

from scorekeeper.common.locking import writing
from scorekeeper.leagues.models import League
from scorekeeper.rules.entries import PaperResult
from scorekeeper.rules.errors import InvalidError
from scorekeeper.rules.sheet import Sheet
from scorekeeper.rules.start import new_sheet

from .access import Author
from .lifecycle import start_game
from .models import Game
from .write import record


def add_paper_result(
    *, league: League, played_on: date, totals: Mapping[str, int], author: Author
) -> Game:
    with writing():
        game = start_game(
            league=league, sheet=paper_sheet(league, list(totals)), played_on=played_on
        )
        result = PaperResult(id=uuid4(), totals=tuple(totals.values()))
        return record(game_id=game.pk, entries=[result], author=author)


def paper_sheet(league: League, names: list[str]) -> Sheet:
    """Return a sheet by the house rules, or by what matters of them if they don't fit the table."""
    try:
        # Paper doesn't say who partnered whom.
        return new_sheet(names, league.house_rules | {"teams": None}, first_dealer=None)
    except InvalidError:
        kept = ("preset", "scoring", "lowest_wins")
        rules = {rule: value for rule, value in league.house_rules.items() if rule in kept}
        return new_sheet(names, rules, first_dealer=None)
