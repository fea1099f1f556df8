"""A sheet as JSON, so that a tap needn't replay the game. It can always be rebuilt from the log."""

from typing import Any

from .hand import Adjustment, Hand
from .sheet import Seat, Sheet
from .table_rules import Rules

# Raise this when the shape changes: snapshots in another format are ignored and rebuilt.
FORMAT = 3


def to_snapshot(sheet: Sheet) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "seats": [[s.name, s.joins, s.leaves, s.starting_points] for s in sheet.seats],
        "circle": list(sheet.circle),
        "hands": [_hand_to_row(hand) for hand in sheet.hands],
        "stopped": sheet.stopped,
        "paper_totals": sheet.paper_totals and list(sheet.paper_totals),
        "winner": sheet.winner,
    }


def from_snapshot(snapshot: dict[str, Any], rules: Rules, first_dealer: int | None) -> Sheet | None:
    if snapshot.get("format") != FORMAT:
        return None
    return Sheet(
        rules=rules,
        first_dealer=first_dealer,
        seats=tuple(Seat(*seat) for seat in snapshot["seats"]),
        circle=tuple(snapshot["circle"]),
        hands=tuple(_hand_from_row(rules, n, row) for n, row in enumerate(snapshot["hands"], 1)),
        stopped=snapshot["stopped"],
        paper_totals=snapshot["paper_totals"] and tuple(snapshot["paper_totals"]),
        winner=snapshot["winner"],
    )


def _hand_to_row(hand: Hand) -> list[Any]:
    return [
        hand.cards,
        hand.dealer,
        list(hand.order),
        hand.named_dealer,
        list(hand.out),
        hand.noted_trump,
        [hand.bids.get(seat) for seat in hand.order],
        [hand.tricks.get(seat) for seat in hand.order],
        [list(adjustment) for adjustment in hand.adjustments],
        [[seat, name, count] for (seat, name), count in hand.extras.items()],
        hand.saboteur,
        [list(streak) for streak in hand.streaks.items()],
        list(hand.no_zero),
        [list(earlier) for earlier in hand.earlier_adjustments.items()],
        list(hand.winners),
    ]


def _hand_from_row(rules: Rules, number: int, row: list[Any]) -> Hand:
    cards, dealer, order, named_dealer, out, noted_trump, bids, tricks, adjustments = row[:9]
    extras, saboteur, streaks, no_zero, earlier_adjustments, winners = (*row, ())[9:15]
    return Hand(
        rules=rules,
        number=number,
        cards=cards,
        dealer=dealer,
        order=tuple(order),
        named_dealer=named_dealer,
        out=tuple(out),
        noted_trump=noted_trump,
        bids={seat: n for seat, n in zip(order, bids, strict=True) if n is not None},
        tricks={seat: n for seat, n in zip(order, tricks, strict=True) if n is not None},
        adjustments=tuple(Adjustment(*adjustment) for adjustment in adjustments),
        earlier_adjustments=dict(earlier_adjustments),
        extras={(seat, name): count for seat, name, count in extras},
        saboteur=saboteur,
        streaks=dict(streaks),
        no_zero=tuple(no_zero),
        winners=tuple(winners),
    )
