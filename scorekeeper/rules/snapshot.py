"""A sheet as JSON, so that a tap needn't replay the game. It can always be rebuilt from the log.

A hand is a row. It is stored with its points, and keeps its row once it has been read, so an entry
works on the hands that it changes and on no others.
"""

from dataclasses import fields
from typing import Any

from .hand import Adjustment, Hand
from .sheet import Seat, Sheet
from .table_rules import Rules

# Raise this when the shape changes: snapshots in another format are ignored and rebuilt.
# A column can be added at the end of a row without that.
FORMAT = 3

Row = list[Any]

_NAMES = [one.name for one in fields(Hand)]
_NOTED = _NAMES[_NAMES.index("earlier_adjustments") + 1 :]
# The columns after the ninth, whose values are plain enough to be stored all in one way.
_NOTED.insert(4, "earlier_adjustments")
_BLANK = vars(Hand(None, 0, 0))  # type: ignore[arg-type]


def to_snapshot(sheet: Sheet) -> dict[str, Any]:
    return {
        "format": FORMAT,
        **table_of(sheet),
        "hands": [row_of(hand) for hand in sheet.hands],
        "points": [[*hand.points, *hand.points.values()] for hand in sheet.hands],
    }


def from_snapshot(snapshot: dict[str, Any], rules: Rules, first_dealer: int | None) -> Sheet | None:
    """`rules` are those that the game began with."""
    if snapshot.get("format") != FORMAT:
        return None
    changed = changed_rules(snapshot)
    hands = tuple(hand_from(changed or rules, n, row) for n, row in enumerate(snapshot["hands"], 1))
    for hand, stored in zip(hands, snapshot.get("points", ()), strict=False):
        points = dict(zip(stored, stored[len(stored) // 2 :], strict=False))
        vars(hand).update(points=points, complete=bool(points))
    return sheet_from(snapshot, rules, first_dealer, hands)


def changed_rules(table: dict[str, Any]) -> Rules | None:
    return Rules.from_json(table["rules"]) if table.get("rules") else None


def table_of(sheet: Sheet) -> dict[str, Any]:
    """Return all of a sheet but its hands."""
    return {
        "seats": [[s.name, s.joins, s.leaves, s.starting_points] for s in sheet.seats],
        "circle": list(sheet.circle),
        "stopped": sheet.stopped,
        "paper_totals": sheet.paper_totals and list(sheet.paper_totals),
        "winner": sheet.winner,
        "rules": sheet.began_with and sheet.rules.to_json(),
    }


def sheet_from(
    table: dict[str, Any], rules: Rules, first_dealer: int | None, hands: tuple[Hand, ...]
) -> Sheet:
    """`rules` are those that the game began with. The hands have those in force."""
    return Sheet(
        rules=hands[0].rules,
        began_with=rules if table.get("rules") else None,
        first_dealer=first_dealer,
        seats=tuple(Seat(*seat) for seat in table["seats"]),
        circle=tuple(table["circle"]),
        hands=hands,
        stopped=table["stopped"],
        paper_totals=table["paper_totals"] and tuple(table["paper_totals"]),
        winner=table["winner"],
    )


def row_of(hand: Hand) -> Row:
    row: Row = vars(hand).get("_row") or [
        hand.cards,
        hand.dealer,
        list(hand.order),
        hand.named_dealer,
        list(hand.out),
        hand.noted_trump,
        [hand.bids.get(seat) for seat in hand.order],
        [hand.tricks.get(seat) for seat in hand.order],
        [list(adjustment) for adjustment in hand.adjustments],
        *(_stored(getattr(hand, name)) for name in _NOTED),
    ]
    vars(hand)["_row"] = row
    return row


def hand_from(rules: Rules, number: int, row: Row) -> Hand:
    cards, dealer, order, named_dealer, out, noted_trump, bids, tricks, adjustments, *noted = row
    # Every tap reads up to 100 hands, and a frozen dataclass is slow to set its fields.
    hand = object.__new__(Hand)
    own = vars(hand)
    own.update(_BLANK, rules=rules, number=number, cards=cards, dealer=dealer, order=tuple(order))
    own.update(named_dealer=named_dealer, out=tuple(out), noted_trump=noted_trump)
    own.update(bids=_by_seat(order, bids), tricks=_by_seat(order, tricks))
    if adjustments:
        own["adjustments"] = tuple(Adjustment(*adjustment) for adjustment in adjustments)
    else:
        own["adjusted"] = {}
    for name, value in zip(_NOTED, noted, strict=False):
        if value or value == 0:
            own[name] = _restored(value, _BLANK[name])
    if len(noted) == len(_NOTED):
        own["_row"] = row
    return hand


def _by_seat(order: list[int], cells: list[Any]) -> dict[int, Any]:
    if None not in cells:
        return dict(zip(order, cells, strict=True))
    return {seat: cell for seat, cell in zip(order, cells, strict=True) if cell is not None}


def _stored(value: Any) -> Any:
    if isinstance(value, dict):
        return [[*key, n] if isinstance(key, tuple) else [key, n] for key, n in value.items()]
    return list(value) if isinstance(value, tuple) else value


def _restored(value: Any, blank: Any) -> Any:
    if isinstance(blank, dict):
        return {tuple(item[:-1]) if len(item) > 2 else item[0]: item[-1] for item in value}
    return tuple(value) if isinstance(blank, tuple) else value
