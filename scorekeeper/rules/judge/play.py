"""Judges bids and results."""

from collections.abc import Callable, Mapping, Sequence

from scorekeeper.rules.entries import Bid, Play, Trick, Tricks, WholeHand
from scorekeeper.rules.errors import (
    InvalidError,
    OutOfRangeError,
    OutOfTurnError,
    Spot,
)
from scorekeeper.rules.hand import Hand, Result
from scorekeeper.rules.i18n import gettext as _
from scorekeeper.rules.sheet import Sheet
from scorekeeper.rules.wording import cell_sentence, trick_sentence

from . import checks


def judge_whole_hand(sheet: Sheet, entry: WholeHand) -> Sheet:
    hand = sheet.hand(entry.hand)
    # A list may lack the seats that joined later, since it may have been queued before they did.
    shortest = max(hand.order) + 1 if hand else 0
    for field in ("bids", "tricks", "old_bids", "old_tricks"):
        given = getattr(entry, field)
        if given is not None and not shortest <= len(given) <= len(sheet.seats):
            raise checks.not_by_seat(sheet, field)
    if not entry.spots():
        raise InvalidError(_("A hand needs at least one bid or result."), field="bids")
    return judge_play(sheet, entry, entry.old_bids, entry.old_tricks)


def judge_play(
    sheet: Sheet,
    entry: Play,
    old_bids: Sequence[Result | None] | None = None,
    old_tricks: Sequence[Result | None] | None = None,
) -> Sheet:
    hand = _find_hand(sheet, entry.hand)
    if entry.new_bids.items() <= hand.bids.items() and (
        entry.new_tricks.items() <= hand.tricks.items()
    ):
        return sheet
    _check_conflicts(
        sheet, entry, what="bid", standing=hand.bids, new=entry.new_bids, seen=old_bids
    )
    _check_conflicts(
        sheet, entry, what="tricks", standing=hand.tricks, new=entry.new_tricks, seen=old_tricks
    )

    bidders = entry.new_bids.keys() - hand.bids.keys()
    takers = entry.new_tricks.keys() - hand.tricks.keys()
    if bidders or takers:
        checks.check_playing(sheet)
        _check_turn(sheet, hand, bidders, takers)

    written = entry.write(sheet)
    after = written.hands[entry.hand - 1]
    checks.check_counts(sheet, after)
    checks.check_rules(sheet, hand, after, entry)
    return written


def judge_trick(sheet: Sheet, entry: Trick) -> Sheet:
    hand = _find_hand(sheet, entry.hand)
    if not 1 <= entry.number <= hand.cards:
        problem = _("Hand %(hand)d has tricks 1 to %(cards)d.")
        raise OutOfRangeError(problem % {"hand": hand.number, "cards": hand.cards}, field="number")
    if entry.number <= len(hand.winners):
        if (winner := hand.winners[entry.number - 1]) == entry.seat:
            return sheet
        if not entry.correct:
            cell = trick_sentence(sheet.names[winner], entry.number)
            raise checks.conflict(cell, entry.spots().pop(), winner)
    if not hand.complete:
        checks.check_playing(sheet)
    _check_turn(sheet, hand, set(), {entry.seat})
    if entry.number > len(hand.winners) + 1:
        problem = _("Say who won trick %(trick)d first.") % {"trick": len(hand.winners) + 1}
        raise OutOfTurnError(problem)
    return entry.write(sheet)


def _find_hand(sheet: Sheet, number: int) -> Hand:
    if not sheet.rules.bids:
        raise InvalidError(_("This game has no bids or tricks. Count its extras."), field="kind")
    return checks.find_hand_in_play(sheet, number)


def _check_conflicts(
    sheet: Sheet,
    entry: Play,
    *,
    what: str,
    standing: Mapping[int, Result],
    new: Mapping[int, Result],
    seen: Sequence[Result | None] | None,
) -> None:
    for seat, value in new.items():
        if standing.get(seat, value) == value:
            continue
        if not entry.correct or (seen is not None and seen[seat] != standing[seat]):
            cell = cell_sentence(what, sheet.names[seat], standing[seat])
            raise checks.conflict(cell, Spot(what, entry.hand, seat), standing[seat])


def _check_turn(sheet: Sheet, hand: Hand, bidders: set[int], takers: set[int]) -> None:
    if sheet.current and sheet.current.number < hand.number:
        raise OutOfTurnError(_("Finish hand %(hand)d first.") % {"hand": sheet.current.number})
    for seat in sorted(bidders | takers):
        checks.check_in_hand(sheet, hand, seat)
    waiting = [seat for seat in hand.to_bid if seat not in bidders]
    any_order = hand.dealer is None or not all(rule.bids_in_turn for rule in sheet.rules.house)
    in_order = any_order or bidders == set(hand.to_bid[: len(bidders)])
    if not in_order or (takers and waiting):
        problem = _("%(name)s has to bid first.")
        raise OutOfTurnError(problem % {"name": sheet.names[waiting[0]]})


JUDGES: Mapping[type, Callable[..., Sheet]] = {
    Bid: judge_play,
    Tricks: judge_play,
    WholeHand: judge_whole_hand,
    Trick: judge_trick,
}
