"""The table's rules as form fields. `scorekeeper.rules` has the last word on every value."""

import json
from dataclasses import asdict
from typing import Any, Self

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from scorekeeper.rules.formulas import LONGEST_FORMULA
from scorekeeper.rules.presets import DEFAULT_PRESET, PRESETS
from scorekeeper.rules.scoring import SCORINGS, Scoring
from scorekeeper.rules.scoring_words import KNOWN_SCORINGS, SCORING_LABELS, known_as
from scorekeeper.rules.table_rules import LARGEST_PACK, MOST_CARDS, SMALLEST_PACK, USUAL_PLAYERS
from scorekeeper.rules.values import MOST_POINTS

from .house_rules import HouseRulesForm, house_values
from .rule_fields import OWN, number, radios, read_run, read_sizes, switch, text, written_run

_FIRST_PRESETS = 4
_MAY_VARY = ("pack", "top_repeats", "bottom_repeats")
NOMINATION = ["hearts", "diamonds", "clubs", "spades", "none"]

_LADDERS = {
    "down-up": _("Down, up"),
    "down": _("Down"),
    "up": _("Up"),
    "up-down": _("Up, down"),
    OWN: _("Our own list"),
}
_TRUMPS = {
    "turned": _("Turned up"),
    "nomination": _("Nomination: ♥ ♦ ♣ ♠ NT"),
    "called": _("Called"),
    "none": _("No trumps"),
    OWN: _("Our own run"),
}
_SCORINGS = {key: _(label) for key, label in SCORING_LABELS.items()} | {OWN: _("Our own formulas")}
# These show as soon as "Change" is tapped; anything else opens the fold below them.
_UP_FRONT = {
    "ladder": set(_LADDERS) - {OWN},
    "trumps": {"turned", "nomination"},
    "scoring": {"exact-only", "trick-points"},
}


class RulesForm(HouseRulesForm):
    preset = radios(_("Game"), {slug: _(preset.name) for slug, preset in PRESETS.items()})
    top = number(_("Cards in the largest hand"), 1, MOST_CARDS)
    ladder = radios(_("Ladder"), _LADDERS)
    trumps = radios(_("Trumps"), _TRUMPS)
    scoring = radios(_("Scoring"), _SCORINGS)
    hook = switch(_("The hook: bids may not add up"))
    forehead = switch(_("Forehead"))
    blind = switch(_("Blind"))
    double_blind = switch(_("Double-blind"))

    ladder_list = text(_("Hand sizes, in order"), 400, _("For example: 8 7 6 6 7 8"))
    trump_run = text(_("Trumps, in order"), 1000, _("Suits or colours, such as: spades hearts NT"))
    made = text(_("Points for a bid made"), LONGEST_FORMULA)
    missed = text(
        _("Points for a bid missed"),
        LONGEST_FORMULA,
        _("Use bid, tricks, off, cards, players and top, with + - * // min max abs if else."),
    )
    all_bonus = number(_("Bonus for taking every trick"), -MOST_POINTS, MOST_POINTS)
    none_bonus = number(_("Bonus for taking none"), -MOST_POINTS, MOST_POINTS)
    blind_cards = number(_("Cards in a blind hand"), 1, MOST_CARDS, _("Blank: as the last hand."))
    blind_repeats = number(_("Times to play each blind hand"), 1, 12)
    pack = number(_("Cards in the pack"), SMALLEST_PACK, LARGEST_PACK)
    lowest_wins = switch(_("The lowest total wins"))

    # The values that were last read back, to tell which fields were touched since.
    shown = forms.JSONField(widget=forms.HiddenInput, required=False)

    switched = False

    @classmethod
    def showing(cls, changes: dict[str, Any], touched: dict[str, Any] | None = None) -> Self:
        values = field_values(changes)
        return cls(values | {"shown": json.dumps(values)} | (touched or {}))

    @classmethod
    def submitted(cls, data: QueryDict) -> Self:
        """Bind the form. Choosing another preset resets every field that wasn't touched."""
        form = cls(data)
        form.is_valid()
        shown, preset = form.cleaned_data.get("shown"), form.cleaned_data.get("preset")
        if not isinstance(shown, dict) or preset in (None, shown.get("preset")):
            return form
        touched = {
            name: form[name].data
            for name, value in shown.items()
            if name in form.fields and _as_text(form[name].data) != _as_text(value)
        }
        form = cls.showing({"preset": preset}, touched)
        form.switched = True
        return form

    @property
    def now_shown(self) -> str:
        return json.dumps({name: self[name].data for name in self.fields if name != "shown"})

    @property
    def unfolded(self) -> bool:
        usual = field_values({"preset": self["preset"].value()} if not self.errors else {})
        rare = ("all_bonus", "none_bonus", "blind_cards", "blind_repeats", "pack", "lowest_wins")
        return any(self[name].value() not in common for name, common in _UP_FRONT.items()) or any(
            _as_text(self[name].value()) != _as_text(usual[name]) for name in rare
        )

    @property
    def house_unfolded(self) -> bool:
        usual = field_values({})
        names = HouseRulesForm.base_fields
        return any(_as_text(self[name].value()) != _as_text(usual[name]) for name in names)

    @property
    def presets(self) -> dict[str, Any]:
        """The games, each with its other names: a few at once, the rest behind "More…"."""
        games = [
            (choice, ", ".join(PRESETS[choice.data["value"]].other_names), choice.data["value"])
            for choice in self["preset"].subwidgets
        ]
        first, rest = games[:_FIRST_PRESETS], games[_FIRST_PRESETS:]
        return {"first": first, "rest": rest, "open": any(g[0].data["selected"] for g in rest)}

    def changes(self) -> dict[str, Any]:
        """Return the valid form as `read_rules` takes it."""
        data = self.cleaned_data
        same = ("preset", "top", "ladder", "trumps", "scoring", "hook", "forehead", "blind_cards")
        rules = {name: data[name] for name in (*same, "lowest_wins")}
        rules |= {name: data[name] or 0 for name in ("all_bonus", "none_bonus")}
        if data["pack"]:
            rules["pack"] = data["pack"]
        if data["ladder"] == OWN:
            rules["ladder"] = read_sizes(data["ladder_list"])
        if data["trumps"] in {OWN, "nomination"}:
            rules["trumps"] = read_run(data["trump_run"]) if data["trumps"] == OWN else NOMINATION
        if data["scoring"] == OWN:
            rules["scoring"] = {"made": data["made"], "missed": data["missed"]}
        elif data["scoring"] not in SCORINGS:
            rules["scoring"] = asdict(KNOWN_SCORINGS[data["scoring"]])
        kinds = [kind for kind in ("blind", "double-blind") if data[kind.replace("-", "_")]]
        rules["blind_rounds"] = [
            kind for kind in kinds for _turn in range(data["blind_repeats"] or 1)
        ]
        return rules | self.house_changes(PRESETS[data["preset"]])


def field_values(changes: dict[str, Any]) -> dict[str, Any]:
    """Return what each field shows for a preset and a table's changes to it."""
    preset = changes.get("preset", DEFAULT_PRESET)
    rules: dict[str, Any] = PRESETS[preset].rules_for(USUAL_PLAYERS) | changes
    # A blank field follows the preset, however many sit down.
    rules |= {r: None for r in _MAY_VARY if r not in changes and PRESETS[preset].varies(r)}
    ladder, trumps, rounds = rules["ladder"], rules["trumps"], rules["blind_rounds"]
    scoring = SCORINGS[s] if isinstance(s := rules["scoring"], str) else Scoring(**s)
    own_run = isinstance(trumps, list) and trumps != NOMINATION
    return {
        name: rules[name] for name in ("hook", "forehead", "blind_cards", "pack", "lowest_wins")
    } | {
        "preset": preset,
        "top": changes.get("top") if isinstance(ladder, str) else None,
        "ladder": ladder if isinstance(ladder, str) else OWN,
        "ladder_list": "" if isinstance(ladder, str) else " ".join(map(str, ladder)),
        "trumps": trumps if isinstance(trumps, str) else OWN if own_run else "nomination",
        "trump_run": written_run(trumps, rules["suits"]) if own_run else "",
        "scoring": known_as(scoring) or OWN,
        "made": scoring.made,
        "missed": scoring.missed,
        "blind": "blind" in rounds,
        "double_blind": "double-blind" in rounds,
        "blind_repeats": max(rounds.count("blind"), rounds.count("double-blind"), 1),
        "all_bonus": rules["all_bonus"] or None,
        "none_bonus": rules["none_bonus"] or None,
        **house_values(rules),
        "bottom": changes.get("bottom"),
    }


def _as_text(value: object) -> str:
    if isinstance(value, list):
        return " ".join(sorted(map(str, value)))
    return "" if value is None or value is False else " ".join(str(value).split())
