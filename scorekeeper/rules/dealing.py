"""Who deals each hand, and who plays in it."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from .hand import Hand
from .sheet import Sheet


def clockwise_from(circle: Sequence[int], seat: int, among: Collection[int]) -> tuple[int, ...]:
    """Return the seats in `among`, starting on the left of `seat`.

    >>> clockwise_from([0, 1, 2, 3], 1, among={0, 1, 3})
    (3, 0, 1)
    """
    start = circle.index(seat) + 1
    return tuple(other for other in (*circle[start:], *circle[:start]) if other in among)


def pass_the_deal(sheet: Sheet) -> Sheet:
    """Work out every hand's dealer and bidding order from who is at the table."""
    hands: list[Hand] = []
    previous = None
    for hand in sheet.hands:
        playing = [
            seat
            for seat in sheet.circle
            if sheet.seats[seat].is_there(hand.number) and seat not in hand.out
        ]
        dealer = _dealer(sheet, hand, playing, previous)
        order = tuple(playing) if dealer is None else clockwise_from(sheet.circle, dealer, playing)
        for rule in sheet.rules.house if dealer is not None else ():
            order = rule.bidding_order(order)
        bids = {seat: bid for seat, bid in hand.bids.items() if seat in playing}
        tricks = {seat: result for seat, result in hand.tricks.items() if seat in playing}
        winners = tuple(seat for seat in hand.winners if seat in playing)[: hand.cards]
        dealt = replace(hand, dealer=dealer, order=order, bids=bids, tricks=tricks, winners=winners)
        for rule in sheet.rules.house:
            dealt = rule.dealt(dealt)
        # An unchanged hand keeps what it has worked out.
        hands.append(hand if dealt == hand else dealt)
        previous = dealer
    return replace(sheet, hands=tuple(hands))


def next_first_dealer(sheet: Sheet, among: Collection[int]) -> int:
    """Return who starts a rematch: the deal moves on from whoever started this game."""
    started = sheet.hands[0].dealer
    return clockwise_from(sheet.circle, sheet.circle[-1] if started is None else started, among)[0]


def _dealer(sheet: Sheet, hand: Hand, playing: list[int], previous: int | None) -> int | None:
    if hand.named_dealer in playing:
        return hand.named_dealer
    # Once bidding has begun the cards are dealt, whatever is corrected before this hand.
    if hand.started and (hand.dealer is None or hand.dealer in playing):
        return hand.dealer
    if hand.number == 1:
        if sheet.first_dealer in playing:
            return sheet.first_dealer
        previous = sheet.first_dealer
    if previous is None or not playing:
        return None
    return clockwise_from(sheet.circle, previous, playing)[0]
