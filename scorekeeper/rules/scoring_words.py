"""Scorings in words. They are looked up by formula, so a table's own copy reads the same."""

from .i18n import gettext as _
from .i18n import gettext_noop
from .presets import PRESETS
from .scoring import SCORINGS, Scoring

_LABELS = {
    "exact-only": gettext_noop("Exact bids only"),
    "trick-points": gettext_noop("A point a trick too"),
    "wizard": gettext_noop("Wizard"),
    "ten-minus": gettext_noop("Ten, or minus"),
    "five-minus": gettext_noop("Five, or minus"),
    "two-a-trick": gettext_noop("Two a trick"),
    "three-a-trick": gettext_noop("Three a trick"),
    "squares": gettext_noop("Squares"),
    "plump": gettext_noop("Plump"),
    "skull-king": gettext_noop("Skull King"),
    "rascal": gettext_noop("Rascal"),
}
# A preset that has its own formulas lends them its name.
_OF_PRESETS = {
    slug: Scoring(**formulas)
    for slug, preset in PRESETS.items()
    if isinstance(formulas := preset.changes.get("scoring"), dict)
}
KNOWN_SCORINGS = SCORINGS | _OF_PRESETS
SCORING_LABELS = _LABELS | {slug: PRESETS[slug].name for slug in _OF_PRESETS}


def known_as(scoring: Scoring) -> str | None:
    """Return a scoring's key in `KNOWN_SCORINGS`, if it is there."""
    return next((key for key, known in KNOWN_SCORINGS.items() if known == scoring), None)


def made_sentence(scoring: Scoring) -> str:
    """Say what a bid made scores, or nothing for a formula that we have no words for."""
    plus = _("A bid made scores %(base)d, plus %(each)d for each trick.")
    return {
        "5 + tricks": plus % {"base": 5, "each": 1},
        "10 + tricks": plus % {"base": 10, "each": 1},
        "10 + 2 * tricks": plus % {"base": 10, "each": 2},
        "10 + 3 * tricks": plus % {"base": 10, "each": 3},
        "20 + 10 * tricks": plus % {"base": 20, "each": 10},
        "10 + tricks * tricks": _("A bid made scores 10, plus the tricks times themselves."),
        "5 if bid == 0 else 10 + bid if bid < 10 else 100 + bid": _(
            "A bid made is written with a 1 in front: 3 scores 13, and 10 scores 110. "
            "A zero that is made scores 5."
        ),
        "tricks + (1 if bid == 0 else 2 if bid == 1 else 3)": _(
            "A bid made scores 1 for each trick, and a bonus: 1 for a bid of 0, 2 for a bid of 1, "
            "and 3 for any higher bid."
        ),
        SCORINGS["skull-king"].made: _(
            "A bid made scores 20 for each trick. "
            "A zero that is made scores 10 for each card dealt."
        ),
        SCORINGS["rascal"].made: _("A bid made scores 10 for each card dealt."),
    }.get(scoring.made, "")


def missed_sentence(scoring: Scoring) -> str:
    """Say what a miss scores, or nothing for a formula that we have no words for."""
    costs = _("A miss costs %(each)d for each trick over or under.")
    return {
        "0": _("A miss scores nothing."),
        "tricks": _("A miss scores 1 for each trick."),
        "tricks - 5": _("A miss scores 1 for each trick, less 5."),
        "-off": costs % {"each": 1},
        "-2 * off": costs % {"each": 2},
        "-3 * off": costs % {"each": 3},
        "-10 * off": costs % {"each": 10},
        "-off * off": _("A miss costs the tricks over or under, times themselves."),
        SCORINGS["skull-king"].missed: _(
            "A miss costs 10 for each trick over or under. "
            "A zero that is missed costs 10 for each card dealt."
        ),
        SCORINGS["rascal"].missed: _(
            "A miss by one trick scores 5 for each card dealt, and any other scores nothing."
        ),
    }.get(scoring.missed, "")
