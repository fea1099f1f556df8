"""A game as rows. The words stay in English, since the reader goes by them."""

from collections.abc import Iterator
from typing import NamedTuple

from scorekeeper.rules.hand import Hand, Result
from scorekeeper.rules.sheet import Sheet


class SheetRow(NamedTuple):
    """Each field is a column, headed by its name. A row with no hand holds a final total."""

    hand: int | None = None
    cards: int | None = None
    trump: str | None = None
    dealer: str | None = None
    player: str = ""
    bid: int | None = None
    tricks: Result | None = None
    adjustment: int | None = None
    points: int | None = None
    total: int = 0
    place: int | None = None
    team: str | None = None
    extras: str | None = None
    streak: int | None = None


def sheet_rows(sheet: Sheet) -> list[SheetRow]:
    rows, players = list(_hand_rows(sheet)), len(sheet.circle)
    totals = [sheet.totals[seat] for seat in sheet.circle]
    # With no bids, totals are all that can be read from a file that was edited.
    if not sheet.rules.bids or [row.total for row in rows[-players:]] != totals:
        rows += [_seat_row(sheet, seat)._replace(total=sheet.totals[seat]) for seat in sheet.circle]
    if sheet.status != "playing":
        last = zip(rows[-players:], sheet.circle, strict=True)
        rows[-players:] = [row._replace(place=sheet.places[seat]) for row, seat in last]
    return rows


def _seat_row(sheet: Sheet, seat: int) -> SheetRow:
    return SheetRow(player=sheet.names[seat], team=sheet.rules.team_letter(seat) or None)


def played_hands(sheet: Sheet) -> list[Hand]:
    return [hand for hand in sheet.hands if hand.complete and hand.started]


def _hand_rows(sheet: Sheet) -> Iterator[SheetRow]:
    totals = [0] * len(sheet.seats)
    seats = {seat: _seat_row(sheet, seat) for seat in sheet.circle}
    for index, hand in enumerate(played_hands(sheet)):
        for seat, row in seats.items():
            # A latecomer's starting points have no column, so they adjust the first hand.
            start = 0 if index else sheet.seats[seat].starting_points
            points = hand.points.get(seat, 0) + start
            totals[seat] += points
            yield row._replace(
                hand=hand.number,
                cards=hand.cards,
                trump=hand.trump,
                dealer=None if hand.dealer is None else sheet.names[hand.dealer],
                bid=hand.bids.get(seat),
                tricks=hand.tricks.get(seat),
                adjustment=hand.adjusted.get(seat, 0) + start or None,
                points=points,
                total=totals[seat],
                extras=_extras(hand, seat),
                streak=hand.streaks.get(seat),
            )


def _extras(hand: Hand, seat: int) -> str | None:
    counts = {extra.name: hand.extras.get((seat, extra.name)) for extra in hand.rules.extras}
    roles = [role.title] if (role := hand.role_of(seat)) else []
    return ", ".join(roles + [f"{n} × {name}" for name, n in counts.items() if n]) or None
