"""The scoring: chosen by name, filled into three sentences, or written as formulas."""

from dataclasses import asdict

from django.utils.translation import gettext_lazy as _

from scorekeeper.rules.fill_ins import MINUS, NOTHING, TRICKS, FillIns
from scorekeeper.rules.formulas import LONGEST_FORMULA
from scorekeeper.rules.presets import Preset
from scorekeeper.rules.scoring import SCORINGS, Scoring
from scorekeeper.rules.scoring_words import KNOWN_SCORINGS, SCORING_LABELS, known_as
from scorekeeper.rules.values import MOST_POINTS

from .controls import Control, Fields, Values
from .rule_fields import OWN, number, radios, text

SENTENCES = "sentences"
FORMULAS = ("made", "missed")
_USUAL = FillIns(made_base=10, made_each=1)


class ScoringControl(Control):
    template = "games/rules/scoring.html"

    def fields(self) -> Fields:
        named = {key: _(label) for key, label in SCORING_LABELS.items()}
        ours = {SENTENCES: _("Our own"), OWN: _("Use these formulas")}
        misses = {NOTHING: _("Nothing"), TRICKS: _("Its tricks"), MINUS: _("Minus")}
        either_way = (-MOST_POINTS, MOST_POINTS)
        return {
            "scoring": radios(self.label, named | ours),
            "made_base": number(_("A bid made scores"), *either_way),
            "made_each": number(_("Points for each trick of a bid made"), *either_way),
            "zero_base": number(_("A zero made scores"), *either_way),
            "zero_each": number(_("Points for each card dealt, for a zero made"), *either_way),
            "miss": radios(_("A miss scores"), misses, required=False),
            "miss_each": number(_("Points for each trick of a miss"), *either_way),
            "miss_less": number(_("Points off for any miss"), *either_way),
            "made": text(_("Points for a bid made"), LONGEST_FORMULA),
            "missed": text(_("Points for a bid missed"), LONGEST_FORMULA),
        }

    def show(self, rules: Values, changes: Values) -> Values:
        scoring = Scoring.read(rules["scoring"])
        blanks = FillIns.nearest(scoring)
        # Formulas that were written in another way stay as they are.
        is_filled_in = blanks and blanks.scoring() == scoring
        chosen = known_as(scoring) or (SENTENCES if is_filled_in else OWN)
        return {"scoring": chosen, **asdict(scoring), **(blanks or _USUAL)._asdict()}

    def read(self, data: Values, preset: Preset) -> Values:
        if (chosen := data["scoring"]) == OWN:
            return {"scoring": {name: data[name] for name in FORMULAS}}
        if chosen == SENTENCES:
            return {"scoring": asdict(_filled_in(data))}
        return {"scoring": chosen if chosen in SCORINGS else asdict(KNOWN_SCORINGS[chosen])}

    def follow(self, data: Values, touched: set[str]) -> Values:
        """Keep the three ways in step. Whichever was touched is the one that counts."""
        chosen = data.get("scoring")
        if "scoring" not in touched and touched.intersection(FillIns._fields):
            chosen = SENTENCES
        elif "scoring" not in touched and touched.intersection(FORMULAS):
            chosen = OWN
        if chosen in KNOWN_SCORINGS:
            return self.show({"scoring": asdict(KNOWN_SCORINGS[chosen])}, {})
        return {"scoring": chosen, **(asdict(_filled_in(data)) if chosen == SENTENCES else {})}


def _filled_in(data: Values) -> Scoring:
    blanks = FillIns(**{n: data[n] for n in FillIns._fields if data.get(n) not in (None, "")})
    # "Minus" and "off" are already in the sentence, so a minus sign adds nothing.
    less = abs(blanks.miss_less)
    return blanks._replace(miss_each=abs(blanks.miss_each), miss_less=less).scoring()
