"""How a table has played so far, which is all that the chances know of how it will go on."""

from collections.abc import Sequence
from dataclasses import replace

from scorekeeper.rules.hand import Hand
from scorekeeper.rules.sheet import Sheet
from scorekeeper.rules.trumps import NO_TRUMPS, SUITS

USUAL_RATE = 0.6
# A game says little about a player: their own rate weighs as much as the usual after so many hands.
USUAL_HANDS = 20
# How the misses go, by how far off they are.
_OFF_BY = {1: 0.8, 2: 0.16}
_FURTHER_OFF = 0.04
_MOST_DOUBLED = 0.5


def hands_played(sheet: Sheet, seat: int) -> list[Hand]:
    return [hand for hand in sheet.hands if hand.complete and seat in hand.order]


def sides(hand: Hand) -> list[tuple[int, ...]]:
    return sorted({tuple(hand.side(seat)) for seat in hand.order})


def rate(sheet: Sheet, seat: int) -> float:
    """Return how often a seat is expected to make its bid."""
    played = hands_played(sheet, seat)
    made = sum(hand.made(seat) for hand in played)
    return (made + USUAL_RATE * USUAL_HANDS) / (len(played) + USUAL_HANDS)


def near(count: int, cards: int, exact: float) -> Sequence[float]:
    """Return how likely each of 0 to `cards` is, for a bid that meets its tricks so often.

    >>> [round(share, 2) for share in near(1, cards=2, exact=0.6)]
    [0.2, 0.6, 0.2]
    """
    offs = [abs(other - count) for other in range(cards + 1)]
    misses = [off and _OFF_BY.get(off, _FURTHER_OFF / off) for off in offs]
    scale = (1 - exact) / sum(misses)
    return [miss * scale if miss else exact for miss in misses]


def doubling_rate(sheet: Sheet, seat: int) -> float:
    """Return how often a seat is expected to double: it spreads what it has left over the game."""
    if not (doubling := sheet.rules.doubling):
        return 0
    if not doubling.most:
        return _MOST_DOUBLED
    left = max(doubling.most - sum(seat in hand.doubled for hand in sheet.hands), 0)
    return min(left / sum(not hand.complete for hand in sheet.hands), _MOST_DOUBLED)


def trump_factors(hand: Hand) -> list[int]:
    """Return how many times its worth a hand may yet count, once for each trump that can come."""
    rules = hand.rules
    if hand.trump or not rules.trump_multipliers:
        return [1]
    suits = set(SUITS) - {NO_TRUMPS} if isinstance(rules.suits, str) else set(rules.suits)
    trumps = sorted(suits | set(dict(rules.trump_multipliers)))
    return [replace(hand, noted_trump=trump).multiplier // hand.multiplier for trump in trumps]


def plays_for_stakes(sheet: Sheet) -> bool:
    """Whether penalties and bonuses are part of this table's hands, and not a mishap."""
    cells = [seat in hand.adjusted for hand in sheet.hands if hand.complete for seat in hand.order]
    return sum(cells) > max(len(cells) / 2, 2)


def side_points(sheet: Sheet, *, made: bool) -> list[int]:
    """Return what extras and stakes have added to each bid so far that was made, or missed."""
    stakes = plays_for_stakes(sheet)
    return [
        (hand.points[seat] if stakes else hand.scores(seat))
        - hand.worth(*contract)
        - hand.streaks.get(seat, 0)
        for seat in sheet.circle
        for hand in hands_played(sheet, seat)
        if (contract := hand.contract(seat)) and hand.made(seat) == made
        if not set(hand.side(seat)) & set(hand.doubled)
    ]
