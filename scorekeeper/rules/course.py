"""What follows from the hands so far: what house rules carry on, and more hands to play.

It is worked out after every entry, so a correction reaches all that rested on the slip.
"""

from dataclasses import replace
from itertools import takewhile

from .dealing import pass_the_deal
from .errors import InvalidError
from .hand import Hand
from .house.rule import Rule
from .limits import MOST_HANDS
from .sheet import Sheet


def run_on(sheet: Sheet, before: Sheet | None = None) -> Sheet:
    """Bring a sheet up to date. Given the sheet `before` an entry, start at what that changed."""
    sheet = carried(sheet, before)
    if (rule := sheet.rules.adds_hands) and not sheet.stopped and sheet.paper_totals is None:
        sheet = carried(_fit_hands(sheet, rule), sheet)
    return sheet


def carried(sheet: Sheet, before: Sheet | None) -> Sheet:
    old = before.hands if before else ()
    changed = [i for i, hand in enumerate(sheet.hands) if i >= len(old) or hand is not old[i]]
    if not changed or not sheet.rules.house:
        return sheet
    hands, last = list(sheet.hands), max(changed[-1] + 1, sheet.reached)
    for index in range(changed[0], len(hands)):
        for rule in sheet.rules.house:
            hands[index] = rule.carry(hands[index], hands[:index])
        # Nothing is carried through a hand that everyone has yet to play.
        if index >= last and not hands[index].out:
            break
    return replace(sheet, hands=tuple(hands))


def _fit_hands(sheet: Sheet, rule: Rule) -> Sheet:
    """Add hands when they are due, and take them away when they no longer are."""
    at_once = rule.hands_at_once
    before_added = (len(sheet.hands) - 1) // at_once * at_once
    if before_added >= len(sheet.rules.sizes) and _can_go(sheet, before_added):
        shorter = replace(sheet, hands=sheet.hands[:before_added])
        if not _wants_more(shorter, rule):
            return shorter
    return _with_more_hands(sheet, rule, at_once) if _wants_more(sheet, rule) else sheet


def looking_ahead(sheet: Sheet) -> Sheet:
    """Add every hand that may yet be played, so that a pad with no signal can score it."""
    if not (rule := sheet.rules.adds_hands):
        return sheet
    further = _with_more_hands(sheet, rule, MOST_HANDS).hands[len(sheet.hands) :]
    return replace(sheet, hands=(*sheet.hands, *takewhile(_can_be_scored, further)))


def _can_be_scored(hand: Hand) -> bool:
    """The formulas were tried only on the hands that the game began with."""
    try:
        hand.rules.points_table(hand.cards, len(hand.order))
    except InvalidError:
        return False
    return True


def _with_more_hands(sheet: Sheet, rule: Rule, at_once: int) -> Sheet:
    rules, count = sheet.rules, len(sheet.hands)
    numbers = range(count + 1, min(count + at_once, MOST_HANDS) + 1)
    # Someone may have joined since the ladder was checked against the pack.
    most = rules.pack // sum(seat.is_there(count + 1) for seat in sheet.seats)
    added = (Hand(rules, n, max(min(rule.size_of(sheet, n), most), 1)) for n in numbers)
    return pass_the_deal(replace(sheet, hands=(*sheet.hands, *added)))


def _wants_more(sheet: Sheet, rule: Rule) -> bool:
    if sheet.open_hand or sheet.ending or len(sheet.hands) >= MOST_HANDS:
        return False
    return rule.wants_more(sheet)


def _can_go(sheet: Sheet, keep: int) -> bool:
    """Whether the hands after the first `keep` hold no points and nobody's first deal."""
    scored = any(hand.complete or hand.adjustments for hand in sheet.hands[keep:])
    return not scored and all((seat.joins or 0) <= keep for seat in sheet.seats)
