"""What follows from the hands so far: streaks, used-up zero bids, and more hands to play.

It is worked out afresh after every entry, so a correction reaches all that rested on the slip.
"""

from collections import Counter
from dataclasses import replace
from itertools import takewhile

from .dealing import pass_the_deal
from .errors import InvalidError
from .hand import Hand
from .house_rules import Streak
from .sheet import Sheet
from .table_rules import MOST_HANDS


def run_on(sheet: Sheet) -> Sheet:
    rules = sheet.rules
    if rules.streak and rules.bids:
        sheet = _count_streaks(sheet, rules.streak)
    if rules.may_go_on and not sheet.stopped and sheet.paper_totals is None:
        sheet = _fit_hands(sheet)
    if rules.zero_limit is not None and rules.bids:
        sheet = _count_zeros(sheet, rules.zero_limit)
    return sheet


def _count_streaks(sheet: Sheet, streak: Streak) -> Sheet:
    """A hand that someone sits out neither adds to their run nor breaks it."""
    runs: dict[int, tuple[bool, int]] = {}
    hands = []
    for hand in sheet.hands:
        earned = {}
        for seat in hand.order if hand.complete else ():
            made = hand.made(seat)
            was_made, length = runs.get(seat, (made, 0))
            length = length + 1 if was_made == made else 1
            if length == streak.length:
                length = 0
                if points := streak.made if made else streak.missed:
                    earned[seat] = points
            runs[seat] = (made, length)
        hands.append(hand if earned == hand.streaks else replace(hand, streaks=earned))
    return replace(sheet, hands=tuple(hands))


def _count_zeros(sheet: Sheet, limit: int) -> Sheet:
    zeros: Counter[int] = Counter()
    hands = []
    for hand in sheet.hands:
        no_zero = tuple(seat for seat in hand.order if zeros[seat] >= limit)
        hands.append(hand if no_zero == hand.no_zero else replace(hand, no_zero=no_zero))
        for seat in hand.order:
            zeros[seat] = zeros[seat] + 1 if hand.bids.get(seat) == 0 else 0
    return replace(sheet, hands=tuple(hands))


def _fit_hands(sheet: Sheet) -> Sheet:
    """Add a round or a tie-break hand when one is due, and take it away when it no longer is."""
    rules, count = sheet.rules, len(sheet.hands)
    at_once = len(rules.sizes) if rules.endless else 1
    before_added = (count - 1) // at_once * at_once
    if before_added >= len(rules.sizes) and _can_go(sheet, before_added):
        shorter = replace(sheet, hands=sheet.hands[:before_added])
        if not _wants_more(shorter):
            return shorter
    return _with_more_hands(sheet, at_once) if _wants_more(sheet) else sheet


def looking_ahead(sheet: Sheet) -> Sheet:
    """Add every hand that may yet be played, so that a pad with no signal can play on."""
    if not sheet.rules.may_go_on:
        return sheet
    further = _with_more_hands(sheet, MOST_HANDS).hands[len(sheet.hands) :]
    return replace(sheet, hands=(*sheet.hands, *takewhile(_can_be_scored, further)))


def _can_be_scored(hand: Hand) -> bool:
    """The formulas were tried only on the hands that the game began with."""
    try:
        hand.rules.points_table(hand.cards, len(hand.order))
    except InvalidError:
        return False
    return True


def _with_more_hands(sheet: Sheet, at_once: int) -> Sheet:
    rules, count = sheet.rules, len(sheet.hands)
    numbers = range(count + 1, min(count + at_once, MOST_HANDS) + 1)
    # Someone may have joined since the ladder was checked against the pack.
    most = rules.pack // sum(seat.is_there(count + 1) for seat in sheet.seats)
    sizes = {n: rules.size_of(n) if rules.endless else sheet.hands[-1].cards for n in numbers}
    added = (Hand(rules, number, max(min(cards, most), 1)) for number, cards in sizes.items())
    return pass_the_deal(replace(sheet, hands=(*sheet.hands, *added)))


def _wants_more(sheet: Sheet) -> bool:
    if sheet.open_hand or sheet.target_reached or len(sheet.hands) >= MOST_HANDS:
        return False
    return sheet.rules.endless or sheet.is_tied_after(len(sheet.hands))


def _can_go(sheet: Sheet, keep: int) -> bool:
    """Whether the hands after the first `keep` hold no points and nobody's first deal."""
    scored = any(hand.complete or hand.adjustments for hand in sheet.hands[keep:])
    return not scored and all((seat.joins or 0) <= keep for seat in sheet.seats)
