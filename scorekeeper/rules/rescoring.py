"""The same sheet under other rules. Nothing is checked here: that is for `judge/rules.py`."""

from dataclasses import replace
from math import ceil

from .dealing import pass_the_deal
from .hand import Hand
from .ladder import stretched
from .limits import MOST_HANDS
from .sheet import Sheet
from .table_rules import Rules


def rescored(sheet: Sheet, rules: Rules) -> Sheet:
    hands = tuple(_hand(sheet, rules, number) for number in range(1, _length(sheet, rules) + 1))
    winner = sheet.winner if any(rule.names_winner for rule in rules.house) else None
    changed = replace(sheet, rules=rules, began_with=sheet.first_rules, hands=hands, winner=winner)
    return pass_the_deal(changed)


def last_needed(sheet: Sheet) -> int:
    """Return the last hand that can't go: it has begun, has a penalty, or is someone's first."""
    used = (hand.number for hand in sheet.hands if hand.started or hand.adjustments)
    return max(0, *used, *(seat.joins or 0 for seat in sheet.seats))


def _length(sheet: Sheet, rules: Rules) -> int:
    """Hands that a rule added stay while the new rules would add them too."""
    listed, needed = len(rules.sizes), last_needed(sheet)
    were_added = len(sheet.rules.sizes) <= listed
    if needed <= listed or not (rule := rules.adds_hands) or not (rules.endless or were_added):
        return listed
    return min(ceil(needed / rule.hands_at_once) * rule.hands_at_once, MOST_HANDS)


def _hand(sheet: Sheet, rules: Rules, number: int) -> Hand:
    old = sheet.hand(number)
    hand = old.under(rules) if old else Hand(rules, number, 0)
    if old and old.started:
        # A trump that the old rules decided becomes one that was noted.
        return hand if hand.trump else replace(hand, noted_trump=old.trump)
    # A size that the table chose for one hand stays, unless the ladder changes there.
    is_same = old and rules.size_of(number) == sheet.rules.size_of(number)
    cards = hand.cards if is_same else rules.size_of(number)
    there = (s for s, seat in enumerate(sheet.seats) if seat.is_there(number) and s not in hand.out)
    # Someone may have joined, and the ladder is checked only for those who sat down at the start.
    return replace(hand, cards=max(min(cards, rules.pack // max(len([*there]), 1)), 1))


def ladder_longer_by(sheet: Sheet, rules: Rules, by: int) -> list[int]:
    """A ladder that was cut short goes on as it would have, though its far end isn't in it."""
    sizes, first = rules.ladder_sizes, sheet.first_rules.ladder_sizes
    was_cut = not isinstance(rules.ladder, str) and sizes == first[: len(sizes)]
    return stretched(first, len(sizes) + by - len(first)) if was_cut else stretched(sizes, by)


def rules_for_next_game(sheet: Sheet) -> Rules:
    """Changes carry over, but a game that was made longer or shorter was so only once."""
    rules, first = sheet.rules, sheet.first_rules
    if isinstance(rules.ladder, str) or rules.ladder == first.ladder:
        return rules
    hands = {name: getattr(first, name) for name in ("ladder", "top", "bottom", "blind_cards")}
    return replace(rules, **hands)
