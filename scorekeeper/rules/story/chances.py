"""Each player's chance of winning. It changes once a hand, and when the last bids are in."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from scorekeeper.rules.reach import out_of_reach
from scorekeeper.rules.sheet import Sheet

from . import last_hand
from .habits import plays_for_stakes
from .last_hand import LastHand, Need
from .simulation import simulate

# What is left to someone who won no run, but isn't certain to lose.
SLIMMEST = 0.001
MOST_NEEDS = 4


@dataclass(frozen=True)
class Outlook:
    """`chances` are by seat and add up to 1. A shared win is split, and so is a team's.

    Only a seat that is certain not to come first has 0. `needs` are the likeliest sides', in order.
    """

    chances: tuple[float, ...]
    needs: tuple[Need, ...] = ()


def outlook(sheet: Sheet) -> Outlook | None:
    """Return None where no honest figure can be given."""
    if sheet.status != "playing":
        winners = sheet.winners
        shares = tuple((seat in winners) / (len(winners) or 1) for seat in range(len(sheet.seats)))
        return Outlook(shares) if winners else None
    if not has_chances(sheet):
        return None
    sheet = as_dealt(sheet)
    if not last_hand.is_foreseeable(sheet):
        beaten = [] if plays_for_stakes(sheet) else out_of_reach(sheet)
        return Outlook(_never_hopeless(simulate(sheet), beaten))
    last = LastHand(sheet)
    chances = _never_hopeless(last.chances(), last.beaten())
    likeliest = sorted(last.sides, key=lambda side: -sum(chances[seat] for seat in side))
    return Outlook(chances, tuple(filter(None, map(last.need, likeliest[:MOST_NEEDS]))))


def has_chances(sheet: Sheet) -> bool:
    """Whether bids decide this game, and its rules say when it ends."""
    rules = sheet.rules
    return rules.bids and not any(
        rule.names_winner or rule.is_finished_when_ended() for rule in rules.house
    )


def as_dealt(sheet: Sheet) -> Sheet:
    """Clear from the hand in play all that the chances don't go by."""
    if (hand := sheet.current) is None:
        return sheet
    bids, doubled = (hand.bids, hand.doubled) if last_hand.is_being_played(sheet) else ({}, ())
    trump = hand.noted_trump if sheet.rules.trump_multipliers else None
    blank = replace(hand, tricks={}, winners=(), extras={})
    return sheet.with_hand(replace(blank, bids=bids, doubled=doubled, noted_trump=trump))


def _never_hopeless(shares: Sequence[float], beaten: Collection[int]) -> tuple[float, ...]:
    kept = [0 if seat in beaten else max(share, SLIMMEST) for seat, share in enumerate(shares)]
    return tuple(share / sum(kept) for share in kept)
