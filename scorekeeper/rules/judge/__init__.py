"""Decides whether an entry may go on the sheet.

Every kind is judged in the same order: same value, conflict, game over, out of turn, out of range,
then the rules. So a late copy of what is already on the sheet succeeds, even after the game.
"""

from collections.abc import Callable, Mapping
from typing import Any

from scorekeeper.rules import entries
from scorekeeper.rules.course import run_on
from scorekeeper.rules.sheet import Sheet

from . import checks, extras, notes, play, rules, table

_JUDGES: Mapping[Any, Callable[..., Sheet]] = {
    **play.JUDGES,
    **extras.JUDGES,
    **notes.JUDGES,
    **table.JUDGES,
    **rules.JUDGES,
}


def judge(sheet: Sheet, entry: entries.Entry) -> Sheet:
    """Return the sheet with the entry on it, or `sheet` itself if the entry changes nothing.

    Raises a `RuleError` if the entry is refused.
    """
    written = _JUDGES[type(entry)](sheet, entry)
    if written is sheet:
        return sheet
    written = run_on(written, sheet)
    for added in written.hands[len(sheet.hands) :]:
        checks.check_formulas(added)
    return written
