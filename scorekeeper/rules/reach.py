"""Who can no longer catch the leader."""

from .hand import Hand
from .i18n import ngettext
from .phrases import listed
from .sheet import Sheet

LAST_HANDS = 3


def out_of_reach(sheet: Sheet) -> list[int]:
    """Return, over the last three hands, the seats that are certain to finish behind a leader.

    Each gets their best case and the leader their worst, even if both can't happen at once. So a
    lost cause may go unannounced, but a live one is never written off.
    """
    left = [hand for hand in sheet.hands if not hand.complete]
    if sheet.status != "playing" or len(left) > LAST_HANDS:
        return []
    if not all(rule.is_foreseeable for rule in sheet.rules.house):
        return []
    merit, worst, best = sheet.rules.merit, {}, {}
    for seat in sheet.circle:
        outcomes = [[merit(points) for points in _possible(hand, seat)] for hand in left]
        worst[seat] = merit(sheet.totals[seat]) + sum(map(min, outcomes))
        best[seat] = merit(sheet.totals[seat]) + sum(map(max, outcomes))
    safe = max(worst[seat] for seat in sheet.leaders)
    return [seat for seat in sheet.circle if best[seat] < safe]


def reach_sentence(sheet: Sheet) -> str:
    if not (behind := [sheet.names[seat] for seat in out_of_reach(sheet)]):
        return ""
    return ngettext(
        "%(names)s can no longer catch the leader.",
        "%(names)s can no longer catch the leader.",
        len(behind),
    ) % {"names": listed(behind)}


def _possible(hand: Hand, seat: int) -> set[int]:
    if seat not in hand.order:
        return {0}
    counts = range(hand.cards + 1)
    bids = [hand.bids[seat]] if seat in hand.bids else counts
    return {hand.worth(bid, tricks) for bid in bids for tricks in counts}
