"""Judges a change of rules in mid-game."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from scorekeeper.rules.course import run_on
from scorekeeper.rules.entries import ChangeRules, Entry
from scorekeeper.rules.errors import ConflictError, OutOfRangeError, Spot, TooLargeError
from scorekeeper.rules.hand import MISSED, Hand
from scorekeeper.rules.i18n import gettext as _
from scorekeeper.rules.phrases import cards_phrase
from scorekeeper.rules.rescoring import last_needed
from scorekeeper.rules.sheet import Sheet
from scorekeeper.rules.table_rules import read_rules, what_fits
from scorekeeper.rules.trumps import trump_name

from . import checks, table

MOST_CHANGES = 50


def check_room_for_changes(entries: Iterable[Entry], earlier: int = 0) -> None:
    """Each change scores the whole sheet again, so a game can't take any number of them."""
    if earlier + sum(isinstance(entry, ChangeRules) for entry in entries) > MOST_CHANGES:
        problem = _("A game takes at most %(most)d changes of rules. Start a new game.")
        raise TooLargeError(problem % {"most": MOST_CHANGES})


def spelled_out(sheet: Sheet, entry: ChangeRules) -> ChangeRules:
    """Work out all that follows from the changes. An entry from an archive says so already."""
    rules, players = sheet.rules, sheet.starters
    before = rules.to_json()
    # What is stored must be readable, so the changes are checked in either case.
    after = read_rules(rules.changes(players) | dict(entry.changes), players).to_json()
    if entry.spelled is not None:
        after = read_rules(before | dict(entry.spelled), players).to_json()
    return replace(entry, spelled={n: value for n, value in after.items() if value != before[n]})


def judge_rules(sheet: Sheet, entry: ChangeRules) -> Sheet:
    if (rules := entry.rules_after(sheet.rules)) == sheet.rules:
        return sheet
    # After an undo, the changes may lie on other rules than those they were spelled out for.
    if read_rules(rules.to_json(), sheet.starters) != rules:
        raise OutOfRangeError(_("These changes no longer fit the other rules. Make them again."))
    written = entry.write(sheet)
    if (needed := last_needed(sheet)) > len(written.hands):
        problem = _("Hand %(hand)d is in use already, so the game needs at least that many hands.")
        raise _conflict(problem, sheet.hands[needed - 1], "cards")
    for before, after in zip(sheet.hands, written.hands, strict=False):
        if before.started:
            _check_deal(before, after)
            _check_play(before, after)
    table.check_players(written)
    for hand in written.hands:
        checks.check_formulas(hand)
    # A hand that was added for a tie, or short of a target, goes if the new totals settle the game.
    if needed > len(run_on(written, sheet).hands):
        problem = _(
            "These rules end the game before hand %(hand)d, which has begun. Undo it first."
        )
        raise _conflict(problem, sheet.hands[needed - 1], "cards")
    return written


def _check_deal(before: Hand, after: Hand) -> None:
    old, new, number = before.rules, after.rules, before.number
    if new.size_of(number) not in (before.cards, old.size_of(number)):
        problem = _("Hand %(hand)d was dealt with %(cards)s. Choose hands that keep it so.")
        raise _conflict(problem, before, "cards", cards=cards_phrase(before.cards))
    if before.cards * len(before.order) > new.pack:
        problem = _("Hand %(hand)d needs a larger pack. %(what_fits)s")
        raise _conflict(problem, before, "cards", what_fits=what_fits(len(before.order), new.pack))
    if before.trump and after.fixed_trump not in (None, before.fixed_trump, before.trump):
        problem = _(
            "Hand %(hand)d has its trumps already: %(trump)s. Choose trumps that keep them."
        )
        raise _conflict(problem, before, "trump", trump=trump_name(before.trump, old.suits))


def _check_play(before: Hand, after: Hand) -> None:
    if before.rules.bids != after.rules.bids:
        problem = _("Hand %(hand)d has begun, so it is too late to add bids or to drop them.")
        raise _conflict(problem, before, "bids")
    if MISSED in before.tricks.values() and not after.rules.takes_missed:
        problem = _(
            "These rules need the tricks, and hand %(hand)d says only who missed. "
            "Correct it on the sheet first."
        )
        raise _conflict(problem, before, "tricks")
    if before.complete and not after.complete:
        problem = _("Hand %(hand)d was scored without a count that these rules need.")
        raise _conflict(problem, before, "extras")


def _conflict(problem: str, hand: Hand, what: str, **facts: str) -> ConflictError:
    value = getattr(hand, what) if what in {"cards", "trump"} else None
    return ConflictError(problem % {"hand": hand.number, **facts}, Spot(what, hand.number), value)


JUDGES: Mapping[type, Callable[..., Sheet]] = {ChangeRules: judge_rules}
