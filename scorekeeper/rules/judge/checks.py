"""Checks that several kinds of entry share."""

from scorekeeper.rules.entries import Entry
from scorekeeper.rules.errors import (
    ConflictError,
    GameOverError,
    InvalidError,
    OutOfRangeError,
    OutOfTurnError,
    Spot,
    TricksTotalError,
)
from scorekeeper.rules.hand import MISSED, Hand
from scorekeeper.rules.i18n import gettext as _
from scorekeeper.rules.i18n import ngettext
from scorekeeper.rules.sheet import Sheet
from scorekeeper.rules.values import MOST_POINTS


def check_playing(sheet: Sheet) -> None:
    if sheet.ending:
        raise GameOverError(sheet.ending)
    if sheet.status != "playing":
        raise GameOverError(_("The game is over. You can still correct a hand or give a penalty."))


def find_hand(sheet: Sheet, number: int) -> Hand:
    if (hand := sheet.hand(number)) is None:
        problem = _("There is no hand %(number)d. The hands run from 1 to %(last)d.")
        raise OutOfRangeError(problem % {"number": number, "last": len(sheet.hands)}, field="hand")
    return hand


def find_hand_in_play(sheet: Sheet, number: int) -> Hand:
    """Find a hand. One beyond the last of a game that is over is refused for that reason."""
    if sheet.hand(number) is None:
        check_playing(sheet)
    return find_hand(sheet, number)


def conflict(cell: str, spot: Spot, value: object) -> ConflictError:
    problem = _("Hand %(hand)d already says: %(cell)s.") % {"hand": spot.hand, "cell": cell}
    return ConflictError(problem, spot, value)


def check_seat(sheet: Sheet, seat: int, field: str = "seat") -> None:
    if not 0 <= seat < len(sheet.seats):
        problem = _("There is no seat %(seat)d. The seats run from 0 to %(last)d.")
        raise OutOfRangeError(problem % {"seat": seat, "last": len(sheet.seats) - 1}, field=field)


def check_reached(sheet: Sheet, number: int) -> None:
    if number > sheet.reached:
        problem = _("The game hasn't reached hand %(hand)d. Choose one up to %(reached)d.")
        raise OutOfTurnError(problem % {"hand": number, "reached": sheet.reached})


def check_in_hand(sheet: Sheet, hand: Hand, seat: int) -> None:
    check_seat(sheet, seat)
    if seat not in hand.order:
        problem = _("%(name)s isn't playing in hand %(hand)d.")
        raise OutOfTurnError(problem % {"name": sheet.names[seat], "hand": hand.number})


def check_formulas(hand: Hand) -> None:
    """The formulas were tried only on the hands that the game began with."""
    try:
        hand.rules.points_table(hand.cards, len(hand.order))
    except InvalidError as error:
        raise OutOfRangeError(error.detail) from None


def not_by_seat(sheet: Sheet, field: str) -> InvalidError:
    problem = _("%(field)s: Give a value for each of the %(seats)d seats.")
    return InvalidError(problem % {"field": field, "seats": len(sheet.seats)}, field=field)


def check_points(points: int, field: str) -> None:
    if abs(points) > MOST_POINTS:
        raise OutOfRangeError(_("Points must lie within ±100,000."), field=field)


def check_counts(sheet: Sheet, hand: Hand) -> None:
    for seat, count in (*sorted(hand.bids.items()), *sorted(hand.tricks.items())):
        if count != MISSED and not 0 <= count <= hand.cards:
            problem = _(
                "%(name)s's %(count)d doesn't fit hand %(hand)d, which allows 0 to %(cards)d."
            )
            facts = {"name": sheet.names[seat], "hand": hand.number, "cards": hand.cards}
            raise OutOfRangeError(problem % {**facts, "count": count})
        if count == MISSED and not sheet.rules.takes_missed:
            problem = _("At this table a miss is scored by its tricks. Say how many %(name)s took.")
            raise OutOfRangeError(problem % {"name": sheet.names[seat]})


def check_rules(sheet: Sheet, before: Hand, after: Hand, entry: Entry) -> None:
    """Refuse a forbidden bid or tricks that don't add up, unless the table let that stand."""
    if entry.force:
        return
    for rule in sheet.rules.house:
        rule.check(sheet, before, after)
    kept_results = before.cards == after.cards and before.tricks.items() <= after.tricks.items()
    if not after.tricks_fit and (before.tricks_fit or not kept_results):
        raise TricksTotalError(_tricks_problem(after))


def _tricks_problem(hand: Hand) -> str:
    left = hand.tricks_left
    if left < 0:
        problem = ngettext(
            "That is %(count)d trick too many.", "That is %(count)d tricks too many.", -left
        ) % {"count": -left}
    elif MISSED in hand.tricks.values():
        problem = _("No split of the tricks fits who made and who missed.")
    else:
        problem = ngettext("%(count)d trick is missing.", "%(count)d tricks are missing.", left) % {
            "count": left
        }
    return _("%(problem)s Change a result, or record it anyway.") % {"problem": problem}
