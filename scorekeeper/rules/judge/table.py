"""Judges changes to the table: a different deal, and players who come or go."""

from collections.abc import Callable, Mapping

from scorekeeper.rules.entries import Deal, Entry, Join, Leave, Return
from scorekeeper.rules.errors import (
    ConflictError,
    InvalidError,
    OutOfRangeError,
    OutOfTurnError,
    PackError,
    Spot,
)
from scorekeeper.rules.hand import Hand
from scorekeeper.rules.i18n import gettext as _
from scorekeeper.rules.i18n import ngettext
from scorekeeper.rules.limits import FEWEST_PLAYERS, MOST_CARDS, MOST_PLAYERS
from scorekeeper.rules.names import check_distinct, name_key
from scorekeeper.rules.sheet import Sheet
from scorekeeper.rules.table_rules import what_fits

from . import checks


def judge_deal(sheet: Sheet, entry: Deal) -> Sheet:
    if not entry.spots():
        raise InvalidError(_("A deal needs a dealer, a number of cards, or who sits out."))
    hand = checks.find_hand(sheet, entry.hand)
    changed = [
        what
        for what in ("dealer", "cards", "out")
        if getattr(entry, what) not in (None, getattr(hand, what))
    ]
    if not changed:
        return sheet
    if not entry.correct:
        _check_deal_is_open(hand, changed)
    if not hand.started:
        checks.check_playing(sheet)
    for seat in entry.out or ():
        checks.check_seat(sheet, seat, "out")
    if entry.cards is not None and not 1 <= entry.cards <= MOST_CARDS:
        problem = _("A hand has from 1 to %(most)d cards.") % {"most": MOST_CARDS}
        raise OutOfRangeError(problem, field="cards")
    if entry.dealer is not None:
        checks.check_seat(sheet, entry.dealer, "dealer")
    written = _write_and_check(sheet, entry)
    if entry.dealer is not None and entry.dealer not in written.hands[entry.hand - 1].order:
        problem = _("%(name)s isn't playing in hand %(hand)d, so choose another dealer.")
        facts = {"name": sheet.names[entry.dealer], "hand": entry.hand}
        raise OutOfRangeError(problem % facts, field="dealer")
    return written


def judge_join(sheet: Sheet, entry: Join) -> Sheet:
    newcomer = (name_key(entry.name), entry.hand, entry.points)
    if any((name_key(s.name), s.joins, s.starting_points) == newcomer for s in sheet.seats):
        return sheet
    check_distinct([*sheet.names, entry.name], "name")
    checks.check_playing(sheet)
    _check_not_played(sheet, entry.hand)
    if entry.after is not None:
        checks.check_seat(sheet, entry.after, "after")
    if len(sheet.seats) == MOST_PLAYERS:
        raise OutOfRangeError(_("A game has room for %(most)d players.") % {"most": MOST_PLAYERS})
    checks.check_points(entry.points, "points")
    return _write_and_check(sheet, entry)


def judge_leave(sheet: Sheet, entry: Leave) -> Sheet:
    checks.check_seat(sheet, entry.seat)
    seat = sheet.seats[entry.seat]
    if seat.leaves == entry.hand:
        return sheet
    hand = sheet.hand(entry.hand)
    if not entry.correct and seat.leaves is not None:
        problem = _("%(name)s already leaves before hand %(hand)d.")
        detail = problem % {"name": seat.name, "hand": seat.leaves}
        raise ConflictError(detail, Spot("leave", seat=entry.seat), seat.leaves)
    if not entry.correct and hand and not hand.tricks and entry.seat in hand.bids:
        problem = _("%(name)s has already bid in hand %(hand)d. Choose the next hand.")
        detail = problem % {"name": seat.name, "hand": hand.number}
        raise ConflictError(detail, Spot("bid", hand.number, entry.seat), hand.bids[entry.seat])
    checks.check_playing(sheet)
    _check_not_played(sheet, entry.hand)
    return _write_and_check(sheet, entry)


def judge_return(sheet: Sheet, entry: Return) -> Sheet:
    checks.check_seat(sheet, entry.seat)
    if sheet.seats[entry.seat].leaves is None:
        return sheet
    checks.check_playing(sheet)
    _check_not_played(sheet, entry.hand)
    return _write_and_check(sheet, entry)


def _check_deal_is_open(hand: Hand, changed: list[str]) -> None:
    chosen = {
        "dealer": hand.named_dealer is not None,
        "cards": hand.cards != hand.rules.size_of(hand.number),
        "out": bool(hand.out),
    }
    for what in changed:
        if hand.started or chosen[what]:
            problem = _("Hand %(hand)d was dealt differently. Send this as a correction.")
            detail = problem % {"hand": hand.number}
            raise ConflictError(detail, Spot(what, hand.number), getattr(hand, what))


def _check_not_played(sheet: Sheet, number: int) -> None:
    checks.find_hand(sheet, number)
    played = [hand.number for hand in sheet.hands[number - 1 :] if hand.has_results]
    if played:
        problem = _("Hand %(hand)d has results already. Choose a later hand.")
        raise OutOfTurnError(problem % {"hand": played[-1]})


def _write_and_check(sheet: Sheet, entry: Entry) -> Sheet:
    """Write an entry that can alter many hands, and check that each of them can be played."""
    written = entry.write(sheet)
    check_players(written)
    _check_pack(written)
    for before, after in zip(sheet.hands, written.hands, strict=True):
        checks.check_formulas(after)
        checks.check_counts(written, after)
        checks.check_rules(written, before, after, entry)
    return written


def check_players(sheet: Sheet) -> None:
    for hand in sheet.hands:
        if not FEWEST_PLAYERS <= len(hand.order) <= sheet.rules.pack:
            problem = _("Hand %(hand)d needs two players or more, and a card for each.")
            raise OutOfRangeError(problem % {"hand": hand.number})


def _check_pack(sheet: Sheet) -> None:
    pack = sheet.rules.pack
    short = [hand for hand in sheet.hands if hand.cards * len(hand.order) > pack]
    if short:
        problem = ngettext(
            "%(what_fits)s Hand %(hands)s needs to be smaller.",
            "%(what_fits)s Hands %(hands)s need to be smaller.",
            len(short),
        ) % {
            "what_fits": what_fits(len(short[0].order), pack),
            "hands": ", ".join(str(hand.number) for hand in short),
        }
        raise PackError(problem, {hand.number: pack // len(hand.order) for hand in short})


JUDGES: Mapping[type, Callable[..., Sheet]] = {
    Deal: judge_deal,
    Join: judge_join,
    Leave: judge_leave,
    Return: judge_return,
}
