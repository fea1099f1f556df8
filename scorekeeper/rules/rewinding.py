"""The way back from an entry: the few values that it replaced. With it, Undo replays nothing."""

from itertools import zip_longest
from typing import Any

from .sheet import Sheet
from .snapshot import FORMAT, changed_rules, hand_from, row_of, sheet_from, table_of

WayBack = dict[str, Any]


def way_back(after: Sheet, before: Sheet) -> WayBack:
    """Return, as JSON, what `before` has where `after` differs. Hands go by index and column."""
    now = table_of(after)
    way = {name: value for name, value in table_of(before).items() if value != now[name]}
    hands = {}
    for index, (old, new) in enumerate(zip_longest(before.hands, after.hands)):
        if old is not new and old is not None:
            columns = enumerate(zip_longest(row_of(old), row_of(new) if new else (), fillvalue=...))
            if differing := {str(n): value for n, (value, other) in columns if value != other}:
                hands[str(index)] = differing
    if len(before.hands) != len(after.hands):
        way["count"] = len(before.hands)
    return {"format": FORMAT, **way, "hands": hands}


def is_usable(way: WayBack | None) -> bool:
    return way is not None and way["format"] == FORMAT


def rewound(sheet: Sheet, way: WayBack) -> Sheet:
    """Return the sheet as it was before its latest entry, with the players' names of today."""
    rules, hands = sheet.rules, dict(enumerate(sheet.hands[: way.get("count")]))
    if "rules" in way:
        rules = changed_rules(way) or sheet.first_rules
        hands = {index: hand_from(rules, index + 1, row_of(hand)) for index, hand in hands.items()}
    for key, differing in way["hands"].items():
        row = dict(enumerate(row_of(hands[index]))) if (index := int(key)) in hands else {}
        row |= {int(column): value for column, value in differing.items()}
        hands[index] = hand_from(rules, index + 1, [row[n] for n in range(len(row))])
    in_order = tuple(hands[index] for index in range(len(hands)))
    earlier = sheet_from(table_of(sheet) | way, sheet.first_rules, sheet.first_dealer, in_order)
    return earlier.renamed(sheet.names[: len(earlier.seats)]) if "seats" in way else earlier
