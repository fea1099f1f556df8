"""The rules of one game as data, so that the pad only takes turns, subtracts and looks up."""

import hashlib
from typing import Any

from .course import looking_ahead
from .explain import announcement, latecomers_sentence
from .hand import Hand
from .house_sentences import teams_sentence
from .i18n import gettext as _
from .sheet import Sheet


def plan(sheet: Sheet) -> dict[str, Any]:
    """Return each hand's deal, and tables of points by bid and tricks that like hands share.

    The hands after the first `dealt` are those that may yet be added.
    """
    dealt, sheet = len(sheet.hands), looking_ahead(sheet)
    alike = {_table_key(hand): hand for hand in sheet.hands if sheet.rules.bids}
    rules = sheet.rules
    return {
        "names": sheet.names,
        "circle": sheet.circle,
        "startingPoints": [seat.starting_points for seat in sheet.seats],
        "joins": [seat.joins for seat in sheet.seats],
        "latecomers": latecomers_sentence(sheet),
        "lowestWins": rules.lowest_wins,
        "takesMissed": rules.takes_missed,
        "hasBids": rules.bids,
        "zeroLimit": rules.zero_limit,
        "endless": rules.endless,
        "streak": rules.streak._asdict() if rules.streak and rules.bids else None,
        "target": rules.target,
        "tieBreak": rules.tie_break,
        "ladderHands": len(rules.sizes),
        "dealt": dealt,
        "numbered": rules.hands_look_alike,
        "teams": rules.teams and [rules.team_of(seat) for seat in range(len(sheet.seats))],
        "teamLetters": [rules.team_letter(seat) for seat in range(len(sheet.seats))],
        "partners": teams_sentence(rules, sheet.names),
        "extras": [{**extra._asdict(), "label": _(extra.name)} for extra in rules.extras],
        "saboteur": rules.saboteur and rules.saboteur._asdict(),
        "hands": [
            {
                "cards": hand.cards,
                "dealer": hand.dealer,
                "leader": hand.leader,
                "order": hand.order,
                "hook": hand.hooked,
                "fixedTrump": hand.fixed_trump,
                "multiplier": hand.multiplier,
                "announcement": announcement(hand),
                "table": _table_key(hand),
            }
            for hand in sheet.hands
        ],
        "tables": {key: _table(hand) for key, hand in alike.items()},
    }


def plan_key(sheet: Sheet) -> str:
    """Return a short text that changes whenever this game's plan does."""
    deals = [(hand.cards, hand.dealer, hand.order) for hand in sheet.hands]
    return hashlib.blake2s(repr((sheet.seats, sheet.circle, deals)).encode()).hexdigest()[:12]


def _table_key(hand: Hand) -> str:
    return f"{hand.cards}/{len(hand.order)}/{hand.multiplier}"


def _table(hand: Hand) -> list[list[int]]:
    counts = range(hand.cards + 1)
    bids = range(len(hand.rules.points_table(hand.cards, len(hand.order))))
    return [[hand.worth(bid, tricks) for tricks in counts] for bid in bids]
