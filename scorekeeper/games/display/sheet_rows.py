"""The sheet as on paper: a row for each hand, a column for each player."""

from dataclasses import dataclass

from scorekeeper.rules.cells import Cell as Cell
from scorekeeper.rules.cells import cell
from scorekeeper.rules.cells import result_mark as result_mark
from scorekeeper.rules.house import ROLES
from scorekeeper.rules.sheet import Sheet
from scorekeeper.rules.trumps import trump_symbol

SABOTEUR = ROLES[0].mark


@dataclass(frozen=True)
class Row:
    """All that is drawn for one hand. `numbered` says that its size isn't enough to find it by."""

    number: int
    numbered: bool
    cards: int
    trump: str | None
    symbol: str
    multiplier: int
    flagged: bool
    written: bool
    current: bool
    cells: tuple[Cell, ...]


@dataclass(frozen=True)
class Standing:
    """`bid` and `took` are those of the hand in progress."""

    seat: int
    place: int
    name: str
    made: int
    hands: int
    total: int
    bid: int | None
    took: object


def sheet_rows(sheet: Sheet) -> list[Row]:
    numbered, current = sheet.rules.hands_look_alike, sheet.current
    return [
        Row(
            number=hand.number,
            numbered=numbered,
            cards=hand.cards,
            trump=hand.trump,
            symbol=trump_symbol(hand.trump, sheet.rules.suits) if hand.trump else "",
            multiplier=hand.multiplier,
            flagged=bool(hand.flags),
            written=hand.started or bool(hand.adjustments),
            current=hand is current,
            cells=tuple(cell(hand, seat, totals[seat]) for seat in sheet.circle),
        )
        for hand, totals in zip(sheet.hands, sheet.running_totals, strict=True)
    ]


def standings(sheet: Sheet) -> list[Standing]:
    """Return the players, best first."""
    played = [hand for hand in sheet.hands if hand.complete]
    return [
        Standing(
            seat=seat,
            place=sheet.team_places[seat],
            name=sheet.names[seat],
            made=sum(hand.made(seat) for hand in played),
            hands=sum(seat in hand.order for hand in played),
            total=sheet.totals[seat],
            bid=sheet.current.bids.get(seat) if sheet.current else None,
            took=result_mark(sheet.current.taken(seat)) if sheet.current else None,
        )
        for seat in sorted(sheet.circle, key=sheet.places.__getitem__)
    ]
