"""Sitting down: a blank sheet for these players and rules."""

from collections.abc import Sequence

from . import values
from .course import run_on
from .dealing import pass_the_deal
from .errors import InvalidError
from .hand import Hand
from .i18n import gettext as _
from .limits import FEWEST_PLAYERS, MOST_PLAYERS
from .names import check_distinct, read_name
from .sheet import Seat, Sheet
from .table_rules import Rules, read_rules


def new_sheet(players: object, rules: object, first_dealer: object = 0) -> Sheet:
    """Check a table as it was given from outside, and return its blank sheet."""
    names = read_players(players)
    dealer = None
    if first_dealer is not None:
        dealer = values.whole(first_dealer, "first_dealer", 0, len(names) - 1)
    return blank_sheet(read_rules(rules, len(names)), names, dealer)


def read_players(players: object) -> list[str]:
    if not isinstance(players, list) or not FEWEST_PLAYERS <= len(players) <= MOST_PLAYERS:
        problem = _("Name from %(fewest)d to %(most)d players.")
        limits = {"fewest": FEWEST_PLAYERS, "most": MOST_PLAYERS}
        raise InvalidError(problem % limits, field="players")
    names = [read_name(name, "players") for name in players]
    check_distinct(names, "players")
    return names


def blank_sheet(rules: Rules, names: Sequence[str], first_dealer: int | None) -> Sheet:
    hands = tuple(Hand(rules, number, cards) for number, cards in enumerate(rules.sizes, 1))
    seats = tuple(Seat(name) for name in names)
    circle = tuple(range(len(seats)))
    return run_on(pass_the_deal(Sheet(rules, first_dealer, seats, circle, hands)))


def wiped(sheet: Sheet) -> Sheet:
    """Return the seats and the deals as they now are, with nothing written in."""
    hands = tuple(
        Hand(sheet.rules, hand.number, hand.cards, hand.dealer, hand.order) for hand in sheet.hands
    )
    return Sheet(sheet.rules, sheet.first_dealer, sheet.seats, sheet.circle, hands)
