"""The rules of one game as data. `static/rules/` deals and scores by it, and parses nothing."""

import hashlib
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from .course import looking_ahead
from .explain import announcement, game_name, ladder_headline, latecomers_sentence, rule_sentences
from .formulas import formula
from .hand import Hand
from .house_sentences import legend, teams_sentence
from .i18n import gettext as _
from .names import column_names, key_names, row_names
from .sheet import Sheet
from .table_rules import Rules
from .trumps import TRUMPS, trump_name, trump_symbol


def plan(sheet: Sheet) -> dict[str, Any]:
    """Return the rules with their formulas parsed, the seats, and each hand's deal.

    A pad that was opened before an update of the site reads this too, so nothing may go from it.
    That of 0.1.0 looks its points up in `tables`, and needs the hands after the first `dealt`.
    """
    dealt, sheet = len(sheet.hands), looking_ahead(sheet)
    alike = {table_key(hand): hand for hand in sheet.hands if sheet.rules.bids}
    return rules_plan(sheet.rules, sheet.names[: sheet.starters]) | {
        "rulesChanged": sheet.began_with is not None,
        "changes": sheet.rules.changes(sheet.starters),
        **_teams(sheet.rules, len(sheet.seats)),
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
        "dealt": dealt,
        "hands": [_deal(hand) for hand in sheet.hands],
        # Only the pad of 0.1.0 reads these.
        "tables": {key: points_by_bid(hand) for key, hand in alike.items()},
        "latecomers": latecomers_sentence(sheet),
        "partners": teams_sentence(sheet.rules, sheet.names),
        "hasBids": sheet.rules.bids,
        "ladderHands": len(sheet.rules.sizes),
    }


def rules_plan(rules: Rules, names: Sequence[str]) -> dict[str, Any]:
    """Return what a phone needs to begin a game by these rules, for so many names."""
    suits = rules.suits
    return _settings(rules) | {
        "stored": rules.to_json(),
        "house": [type(rule).__name__ for rule in rules.house],
        "sizes": rules.sizes,
        "formulas": {name: formula(text).to_json() for name, text in asdict(rules.scoring).items()},
        "hasHook": rules.has_hook,
        "hasHouseKeys": any(rule.has_keys for rule in rules.house),
        "takesMissed": rules.takes_missed,
        "numbered": rules.hands_look_alike,
        **_teams(rules, len(names)),
        "extras": [{**extra._asdict(), "label": _(extra.name)} for extra in rules.extras],
        "roles": [
            role._asdict() | {key: _(getattr(role, key)) for key in ("title", "question", "undo")}
            for role in rules.roles
        ],
        "trumpNames": {one: [trump_symbol(one, suits), trump_name(one, suits)] for one in TRUMPS},
        "title": game_name(rules),
        "headline": ladder_headline(rules),
        "sentences": rule_sentences(rules, len(names), names, choosing=True),
        "legend": legend(rules, names),
    }


def plan_key(sheet: Sheet) -> str:
    """Return a short text that changes whenever this game's plan does."""
    deals = [(h.cards, h.dealer, bytes(h.order), h.named_dealer, h.out) for h in sheet.hands]
    table = (sheet.seats, sheet.circle, deals, *([sheet.rules] if sheet.began_with else []))
    return hashlib.blake2s(repr(table).encode()).hexdigest()[:12]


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


def _teams(rules: Rules, seats: int) -> dict[str, Any]:
    return {
        "teams": rules.teams and [rules.team_of(seat) for seat in range(seats)],
        "teamLetters": [rules.team_letter(seat) for seat in range(seats)],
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
