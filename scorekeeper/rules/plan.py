"""The rules of one game as data. `static/rules/` deals and scores by it, and parses nothing."""

import hashlib
from dataclasses import asdict
from typing import Any

from .course import looking_ahead
from .explain import announcement, latecomers_sentence
from .formulas import formula
from .hand import Hand
from .house_sentences import legend, teams_sentence
from .i18n import gettext as _
from .names import column_names, key_names, row_names
from .sheet import Sheet
from .table_rules import Rules


def plan(sheet: Sheet) -> dict[str, Any]:
    """Return the rules with their formulas parsed, the seats, and each hand's deal.

    A pad that was opened before an update of the site reads this too, so nothing may go from it.
    That of 0.1.0 looks its points up in `tables`, and needs the hands after the first `dealt`.
    """
    dealt, sheet = len(sheet.hands), looking_ahead(sheet)
    alike = {table_key(hand): hand for hand in sheet.hands if sheet.rules.bids}
    rules, seats = sheet.rules, range(len(sheet.seats))
    return _settings(rules) | {
        "house": [type(rule).__name__ for rule in rules.house],
        "sizes": rules.sizes,
        "formulas": {name: formula(text).to_json() for name, text in asdict(rules.scoring).items()},
        "hasHook": rules.has_hook,
        "names": sheet.names,
        "shortNames": {
            "column": column_names(sheet.names),
            "row": row_names(sheet.names),
            "key": key_names(sheet.names),
        },
        "circle": sheet.circle,
        "firstDealer": sheet.first_dealer,
        "startingPoints": [seat.starting_points for seat in sheet.seats],
        "joins": [seat.joins for seat in sheet.seats],
        "leaves": [seat.leaves for seat in sheet.seats],
        "latecomers": latecomers_sentence(sheet),
        "takesMissed": rules.takes_missed,
        "hasBids": rules.bids,
        "ladderHands": len(rules.sizes),
        "dealt": dealt,
        "numbered": rules.hands_look_alike,
        "teams": rules.teams and [rules.team_of(seat) for seat in seats],
        "teamLetters": [rules.team_letter(seat) for seat in seats],
        "partners": teams_sentence(rules, sheet.names),
        "legend": legend(rules, sheet.names),
        "extras": [{**extra._asdict(), "label": _(extra.name)} for extra in rules.extras],
        "roles": [
            role._asdict() | {key: _(getattr(role, key)) for key in ("title", "question", "undo")}
            for role in rules.roles
        ],
        "hands": [_deal(hand) for hand in sheet.hands],
        "tables": {key: points_by_bid(hand) for key, hand in alike.items()},
    }


def plan_key(sheet: Sheet) -> str:
    """Return a short text that changes whenever this game's plan does."""
    deals = [(h.cards, h.dealer, bytes(h.order), h.named_dealer, h.out) for h in sheet.hands]
    return hashlib.blake2s(repr((sheet.seats, sheet.circle, deals)).encode()).hexdigest()[:12]


def table_key(hand: Hand) -> str:
    return f"{hand.cards}/{len(hand.order)}/{hand.multiplier}"


def points_by_bid(hand: Hand) -> list[list[int]]:
    counts = range(hand.cards + 1)
    bids = range(len(hand.rules.points_table(hand.cards, len(hand.order))))
    return [[hand.worth(bid, tricks) for tricks in counts] for bid in bids]


def _settings(rules: Rules) -> dict[str, Any]:
    """Spell the settings' names as scripts do: lowest_wins is lowestWins."""
    return {
        name[0] + name.title().replace("_", "")[1:]: value
        for name, value in rules.to_json().items()
    }


def _deal(hand: Hand) -> dict[str, Any]:
    deal = {
        "cards": hand.cards,
        "dealer": hand.dealer,
        "leader": hand.leader,
        "order": hand.order,
        "hook": hand.hooked,
        "fixedTrump": hand.fixed_trump,
        "multiplier": hand.multiplier,
        "announcement": announcement(hand),
        "table": table_key(hand),
    }
    changed = hand.named_dealer is not None or hand.out
    return deal | ({"namedDealer": hand.named_dealer, "out": hand.out} if changed else {})
