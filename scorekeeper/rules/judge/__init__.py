"""Decides whether an entry may go on the sheet.

Every kind is judged in the same order: same value, conflict, game over, out of turn, out of range,
then the rules. So a late copy of what is already on the sheet succeeds, even after the game.
"""

from collections.abc import Callable, Mapping
from typing import Any

from scorekeeper.rules import entries
from scorekeeper.rules.course import run_on
from scorekeeper.rules.sheet import Sheet

from . import checks, extras, notes, play, table

_JUDGES: Mapping[type[entries.Entry], Callable[[Sheet, Any], Sheet]] = {
    entries.Bid: play.judge_play,
    entries.Tricks: play.judge_play,
    entries.WholeHand: play.judge_whole_hand,
    entries.Trick: play.judge_trick,
    entries.Trump: notes.judge_trump,
    entries.CountExtra: extras.judge_extra,
    entries.Sabotage: extras.judge_saboteur,
    entries.Adjust: notes.judge_adjust,
    entries.PaperResult: notes.judge_result,
    entries.End: notes.judge_end,
    entries.Deal: table.judge_deal,
    entries.Join: table.judge_join,
    entries.Leave: table.judge_leave,
    entries.Return: table.judge_return,
}


def judge(sheet: Sheet, entry: entries.Entry) -> Sheet:
    """Return the sheet with the entry on it, or `sheet` itself if the entry changes nothing.

    Raises a `RuleError` if the entry is refused.
    """
    written = _JUDGES[type(entry)](sheet, entry)
    if written is sheet:
        return sheet
    written = run_on(written)
    for added in written.hands[len(sheet.hands) :]:
        checks.check_formulas(added)
    return written
