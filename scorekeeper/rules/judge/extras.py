"""Judges the counts of extras, and who is the saboteur."""

from collections.abc import Callable, Mapping

from scorekeeper.rules.entries import CountExtra, Sabotage
from scorekeeper.rules.errors import (
    InvalidError,
    OutOfRangeError,
    OutOfTurnError,
    Spot,
)
from scorekeeper.rules.hand import Hand
from scorekeeper.rules.house_rules import Extra
from scorekeeper.rules.i18n import gettext as _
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


JUDGES: Mapping[type, Callable[..., Sheet]] = {CountExtra: judge_extra, Sabotage: judge_saboteur}
