"""Reads as little of a game's log as an undo needs."""

from collections.abc import Sequence

from scorekeeper.rules.entries import Adjust, Entry, PaperResult, Undo
from scorekeeper.rules.log import Log
from scorekeeper.rules.rewinding import is_usable

from . import models


def log_for(game: models.Game, entries: Sequence[Entry]) -> tuple[Log, list[models.Entry]]:
    """Return a log that can take these entries, and the stored rows that it may write again."""
    undos = [entry for entry in entries if isinstance(entry, Undo)]
    if not undos:
        return Log(game.sheet), []
    named = list(game.entries.filter(entry_id__in={i for u in undos for i in u.entries or ()}))
    starts = [row.sequence for row in named if row.stands]
    standing = game.entries.filter(changed=True, undone=False).exclude(kind=Undo.kind)
    if latest := sum(undo.entries is None for undo in undos):
        newest = standing.order_by("-sequence").values_list("sequence", flat=True)
        starts += newest[: latest + len(starts)]
    elif len(undos) == len(entries) and _only_move_totals(game, named):
        standing = standing.filter(kind__in=[Adjust.kind, PaperResult.kind])
    rows = list(standing.filter(sequence__gte=min(starts))) if starts else []
    if not all(is_usable(row.way_back) for row in rows):
        # Entries from before there were ways back.
        return Log.behind(game.sheet, game.lines()), rows
    steps = [(row.entry, row.way_back or {}) for row in rows]
    return Log.resume(game.sheet, steps, [row.entry for row in named]), rows


def _only_move_totals(game: models.Game, rows: Sequence[models.Entry]) -> bool:
    """Whether these are penalties that no play can rest on, however long ago they were given."""
    sheet = game.sheet
    if sheet.began_with or any(rule.goes_by_totals for rule in sheet.rules.house):
        return False
    # A correction can reopen a hand. Later penalties then hold only in their place in the log.
    ahead = any(hand.adjustments for hand in sheet.hands[sheet.reached :])
    return not ahead and all(row.kind == Adjust.kind for row in rows)
