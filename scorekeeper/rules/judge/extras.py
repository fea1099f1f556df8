"""Judges the counts of extras, who is the saboteur, and who doubles."""

from collections.abc import Callable, Mapping

from scorekeeper.rules.entries import CountExtra, Double, Sabotage
from scorekeeper.rules.errors import (
    InvalidError,
    OutOfRangeError,
    OutOfTurnError,
    Spot,
)
from scorekeeper.rules.hand import Hand
from scorekeeper.rules.house_rules import Extra
from scorekeeper.rules.i18n import gettext as _
from scorekeeper.rules.i18n import ngettext
from scorekeeper.rules.sheet import Sheet
from scorekeeper.rules.wording import extra_sentence, saboteur_sentence

from . import checks


def judge_extra(sheet: Sheet, entry: CountExtra) -> Sheet:
    extra = _find_extra(sheet, entry.name)
    hand = checks.find_hand_in_play(sheet, entry.hand)
    standing = hand.extras.get((entry.seat, entry.name))
    if standing == entry.value:
        return sheet
    if standing is not None and not entry.correct:
        cell = extra_sentence(sheet.names[entry.seat], entry.name, standing)
        raise checks.conflict(cell, Spot("extra", hand.number, entry.seat, entry.name), standing)
    _check_open(sheet, hand, entry.seat)
    if not 0 <= entry.value <= extra.most:
        problem = _("%(extra)s: count from 0 to %(most)d.")
        raise OutOfRangeError(problem % {"extra": _(extra.name), "most": extra.most}, field="value")
    others = sum(hand.extras.get((s, extra.name), 0) for s in hand.order if s != entry.seat)
    # A count can always be lowered, also after a change of rules has cut the supply.
    if extra.supply and others + entry.value > extra.supply and entry.value > (standing or 0):
        problem = _(
            "%(extra)s: the pack has %(supply)d, and the others have %(others)d. "
            "Count fewer, or correct theirs."
        )
        facts = {"extra": _(extra.name), "supply": extra.supply, "others": others}
        raise OutOfRangeError(problem % facts, field="value")
    return entry.write(sheet)


def judge_double(sheet: Sheet, entry: Double) -> Sheet:
    if not (doubling := sheet.rules.doubling) or not sheet.rules.bids:
        raise InvalidError(_("This table plays without doubling."), field="kind")
    hand = checks.find_hand_in_play(sheet, entry.hand)
    checks.check_seat(sheet, entry.seat)
    if (entry.seat in hand.doubled) == entry.value:
        return sheet
    _check_open(sheet, hand, entry.seat)
    used = sum(entry.seat in one.doubled for one in sheet.hands)
    if entry.value and doubling.most and used >= doubling.most:
        problem = ngettext(
            "%(name)s may double %(most)d hand in a game. Take the earlier double back first.",
            "%(name)s may double %(most)d hands in a game. Take an earlier double back first.",
            doubling.most,
        )
        facts = {"name": sheet.names[entry.seat], "most": doubling.most}
        raise OutOfRangeError(problem % facts, field="value")
    return entry.write(sheet)


def judge_saboteur(sheet: Sheet, entry: Sabotage) -> Sheet:
    if not sheet.rules.saboteur:
        raise InvalidError(_("This table plays without a saboteur."), field="kind")
    hand = checks.find_hand_in_play(sheet, entry.hand)
    if hand.saboteur == entry.seat:
        return sheet
    if hand.saboteur is not None and not entry.correct:
        cell = saboteur_sentence(sheet.names, hand.saboteur)
        raise checks.conflict(cell, Spot("saboteur", hand.number), hand.saboteur)
    _check_open(sheet, hand, entry.seat)
    written = entry.write(sheet)
    if hand.complete and (blank := written.hands[hand.number - 1].to_count):
        problem = _("Count %(name)s's extras first, so that hand %(hand)d stays complete.")
        raise OutOfTurnError(problem % {"name": sheet.names[blank[0]], "hand": hand.number})
    return written


def _find_extra(sheet: Sheet, name: str) -> Extra:
    extras = {extra.name: extra for extra in sheet.rules.extras}
    if not extras:
        raise InvalidError(_("This table counts no extras. Give a bonus instead."), field="name")
    if name not in extras:
        problem = _("This table's extras are: %(names)s. Name one of them.")
        raise InvalidError(problem % {"names": ", ".join(extras)}, field="name")
    return extras[name]


def _check_open(sheet: Sheet, hand: Hand, seat: int | None) -> None:
    # Extras are often counted after the tricks, and the last tricks finish the game.
    if not hand.complete:
        checks.check_playing(sheet)
    checks.check_reached(sheet, hand.number)
    if seat is not None:
        checks.check_in_hand(sheet, hand, seat)


JUDGES: Mapping[type, Callable[..., Sheet]] = {
    CountExtra: judge_extra,
    Sabotage: judge_saboteur,
    Double: judge_double,
}
