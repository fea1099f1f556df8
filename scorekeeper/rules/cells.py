"""What a cell of the sheet shows, on any page or picture. `static/rules/cells.js` is its twin."""

from dataclasses import dataclass

from .hand import MISSED, Hand, Result
from .phrases import signed


@dataclass(frozen=True)
class Cell:
    """`play` is the bid alone if it was made or is still open, else bid/took.

    `added` is what house rules gave beside the bid. Without bids, `play` is the hand's points.
    """

    play: str
    made: bool
    out: bool
    deals: bool
    adjusted: str
    total: int | None
    added: str = ""


def result_mark(result: Result | None) -> object:
    return "✗" if result == MISSED else result


def cell(hand: Hand, seat: int, total: int) -> Cell:
    play, made = str(hand.bids.get(seat, "")), hand.made(seat)
    if seat in hand.tricks and not (made and hand.tricks[seat] == hand.bids[seat]):
        play += f"/{result_mark(hand.tricks[seat])}"
    added = 0
    if hand.complete and seat in hand.order:
        added = hand.added(seat)
        if not hand.rules.bids:
            play, added = signed(added), 0
    return Cell(
        play=play + hand.marks(seat),
        made=made,
        out=seat not in hand.order,
        deals=seat == hand.dealer,
        adjusted=signed(hand.adjusted[seat]) if seat in hand.adjusted else "",
        total=total if seat in hand.points else None,
        added=signed(added) if added else "",
    )
