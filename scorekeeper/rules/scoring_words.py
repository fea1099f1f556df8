"""Scorings in words. They follow from the formulas, so a table's own reads as well as ours."""

from .i18n import gettext as _
from .i18n import gettext_noop
from .presets import PRESETS
from .rates import FLAT, Rate, rates_of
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
# The named formulas that are more than a sum.
_MADE = {
    SCORINGS["squares"].made: gettext_noop(
        "A bid made scores 10, plus the tricks times themselves."
    ),
    SCORINGS["plump"].made: gettext_noop(
        "A bid made is written with a 1 in front: 3 scores 13, and 10 scores 110. "
        "A zero that is made scores 5."
    ),
    KNOWN_SCORINGS["canyon"].made: gettext_noop(
        "A bid made scores 1 for each trick, and a bonus: 1 for a bid of 0, 2 for a bid of 1, "
        "and 3 for any higher bid."
    ),
}
_MISSED = {
    SCORINGS["rascal"].missed: gettext_noop(
        "A miss by one trick scores 5 for each card dealt, and any other scores nothing."
    ),
    SCORINGS["squares"].missed: gettext_noop(
        "A miss costs the tricks over or under, times themselves."
    ),
}


def known_as(scoring: Scoring) -> str | None:
    """Return a scoring's key in `KNOWN_SCORINGS`, if it is there."""
    return next((key for key, known in KNOWN_SCORINGS.items() if known == scoring), None)


def made_sentence(scoring: Scoring) -> str:
    """Say what a bid made scores, or nothing for a formula that we have no words for.

    >>> made_sentence(Scoring("10 * bid if bid else 5", "0"))
    'A bid made scores 10 for each trick. A zero that is made scores 5.'
    """
    rates = rates_of(scoring)
    if rates.made is None or rates.zero is None:
        return _(_MADE[scoring.made]) if scoring.made in _MADE else ""
    said = [
        _said(rates.made, _("A bid made scores %(points)s."), _("A bid made costs %(points)s."))
    ]
    if rates.sets_zero_apart:
        scores = _("A zero that is made scores %(points)s.")
        said.append(_said(rates.zero, scores, _("A zero that is made costs %(points)s.")))
    return " ".join(said)


def missed_sentence(scoring: Scoring) -> str:
    """Say what a miss scores, or nothing for a formula that we have no words for."""
    rates = rates_of(scoring)
    if rates.missed is None or rates.missed_zero is None:
        return _(_MISSED[scoring.missed]) if scoring.missed in _MISSED else ""
    said = [_said(rates.missed, _("A miss scores %(points)s."), _("A miss costs %(points)s."))]
    if rates.sets_missed_zero_apart:
        scores = _("A zero that is missed scores %(points)s.")
        said.append(_said(rates.missed_zero, scores, _("A zero that is missed costs %(points)s.")))
    return " ".join(said)


def scoring_sentences(scoring: Scoring) -> list[str]:
    return list(filter(None, [made_sentence(scoring), missed_sentence(scoring)]))


def has_words(scoring: Scoring) -> bool:
    """Whether the sentences say all of a scoring. If not, it takes examples."""
    return bool(made_sentence(scoring) and missed_sentence(scoring))


def _said(rate: Rate, scores: str, costs: str) -> str:
    if not rate:
        return scores % {"points": _("nothing")}
    units = {
        FLAT: "%(points)d",
        "tricks": _("%(points)d for each trick"),
        "bid": _("%(points)d for each trick bid"),
        "off": _("%(points)d for each trick over or under"),
        "cards": _("%(points)d for each card dealt"),
        "players": _("%(points)d for each player"),
        "top": _("%(points)d for each card of the largest hand"),
    }
    first, *rest = sorted((unit for unit in units if unit in rate), key=lambda unit: rate[unit] < 0)
    is_gain = rate[first] > 0
    said = units[first] % {"points": abs(rate[first])}
    for unit in rest:
        adds = (rate[unit] > 0) == is_gain
        joint = _("%(points)s, plus %(more)s") if adds else _("%(points)s, less %(more)s")
        said = joint % {"points": said, "more": units[unit] % {"points": abs(rate[unit])}}
    return (scores if is_gain else costs) % {"points": said}
