"""Judges what is noted beside the play: trumps, penalties, and how the game ends."""

from collections.abc import Callable, Mapping

from scorekeeper.rules.entries import Adjust, End, PaperResult, Trump
from scorekeeper.rules.errors import ConflictError, InvalidError, OutOfRangeError, Spot
from scorekeeper.rules.i18n import gettext as _
from scorekeeper.rules.sheet import Sheet
from scorekeeper.rules.trumps import trump_name

from . import checks


def judge_trump(sheet: Sheet, entry: Trump) -> Sheet:
    hand = checks.find_hand(sheet, entry.hand)
    if hand.trump == entry.value:
        return sheet
    if not entry.correct:
        if hand.trump:
            cell = trump_name(hand.trump, sheet.rules.suits)
            raise checks.conflict(cell, Spot("trump", hand.number), hand.trump)
        checks.check_playing(sheet)
    checks.check_reached(sheet, hand.number)
    return entry.write(sheet)


def judge_adjust(sheet: Sheet, entry: Adjust) -> Sheet:
    checks.check_reached(sheet, checks.find_hand(sheet, entry.hand).number)
    checks.check_seat(sheet, entry.seat)
    checks.check_points(entry.value, "value")
    return entry.write(sheet) if entry.value or entry.note else sheet


def judge_result(sheet: Sheet, entry: PaperResult) -> Sheet:
    if len(entry.totals) != len(sheet.seats):
        raise checks.not_by_seat(sheet, "totals")
    if entry.totals == sheet.paper_totals:
        return sheet
    if sheet.paper_totals and not entry.correct:
        problem = _("This game already has other totals from paper.")
        raise ConflictError(problem, Spot("result"), list(sheet.paper_totals))
    for total in entry.totals:
        checks.check_points(total, "totals")
    return entry.write(sheet)


def judge_end(sheet: Sheet, entry: End) -> Sheet:
    if entry.winner is not None:
        return _judge_winner(sheet, entry, entry.winner)
    if sheet.stopped:
        return sheet
    checks.check_playing(sheet)
    return entry.write(sheet)


def _judge_winner(sheet: Sheet, entry: End, winner: int) -> Sheet:
    """The winner can still be named once the hands have run out, or the game was stopped."""
    if not any(rule.names_winner for rule in sheet.rules.house):
        problem = _("The totals decide this game. End it without naming a winner.")
        raise InvalidError(problem, field="winner")
    if sheet.winner == winner:
        return sheet
    if sheet.winner is not None and not entry.correct:
        problem = _("%(name)s is already named as the winner.")
        detail = problem % {"name": sheet.names[sheet.winner]}
        raise ConflictError(detail, Spot("winner"), sheet.winner)
    checks.check_seat(sheet, winner, "winner")
    written = entry.write(sheet)
    if winner not in written.contenders:
        problem = _("%(name)s hasn't played a hand. Name someone who has.")
        raise OutOfRangeError(problem % {"name": sheet.names[winner]}, field="winner")
    return written


JUDGES: Mapping[type, Callable[..., Sheet]] = {
    Trump: judge_trump,
    Adjust: judge_adjust,
    PaperResult: judge_result,
    End: judge_end,
}
