"""The settings that people choose in another way than they are stored."""

import re
from dataclasses import asdict
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scorekeeper.rules.errors import InvalidError
from scorekeeper.rules.formulas import LONGEST_FORMULA
from scorekeeper.rules.house_rules import EACH_PLAYER, MOST_TIMES, seating_of
from scorekeeper.rules.limits import MOST_HANDS
from scorekeeper.rules.presets import Preset
from scorekeeper.rules.scoring import SCORINGS, Scoring
from scorekeeper.rules.scoring_words import KNOWN_SCORINGS, SCORING_LABELS, known_as
from scorekeeper.rules.settings import BLIND_MULTIPLIERS, SETTINGS
from scorekeeper.rules.trumps import COLOURS, TRUMPS

from .controls import Control, PartsControl, Values, shown_name, stored_name, usual_control
from .rule_fields import OWN, number, radios, read_run, read_sizes, switch, text, written_run

NOMINATION = ["hearts", "diamonds", "clubs", "spades", "none"]
_EXTRA = re.compile(r"(.+?)[\s:,;]+([+-]?\d{1,9})[\s,;]+(\d{1,9})")

Fields = dict[str, forms.Field]


class _Size(Control):
    """Blank unless the table chose it, as it follows the pack and the ladder."""

    def show(self, rules: Values, changes: Values) -> Values:
        listed = self.name == "top" and not isinstance(rules["ladder"], str)
        return {self.name: None if listed else changes.get(self.name)}


class _Ladder(Control):
    def fields(self) -> Fields:
        usual = {
            "down-up": _("Down, up"),
            "down": _("Down"),
            "up": _("Up"),
            "up-down": _("Up, down"),
        }
        return {
            "ladder": radios(self.label, usual | {OWN: _("Our own list")}),
            "ladder_list": text(_("Hand sizes, in order"), 400, _("For example: 8 7 6 6 7 8")),
        }

    def show(self, rules: Values, changes: Values) -> Values:
        if isinstance(ladder := rules["ladder"], str):
            return {"ladder": ladder, "ladder_list": ""}
        return {"ladder": OWN, "ladder_list": " ".join(map(str, ladder))}

    def read(self, data: Values, preset: Preset) -> Values:
        chosen = data["ladder"]
        return {"ladder": read_sizes(data["ladder_list"]) if chosen == OWN else chosen}


class _Repeats(Control):
    @property
    def each(self) -> str:
        return self.name.replace("repeats", "each")

    def fields(self) -> Fields:
        labels = {
            "top_each": _("Largest: once for each player"),
            "bottom_each": _("Smallest: once for each player"),
        }
        return {self.name: number(self.label, 1, MOST_HANDS), self.each: switch(labels[self.each])}

    def show(self, rules: Values, changes: Values) -> Values:
        each = rules[self.name] == EACH_PLAYER
        return {self.name: None if each else rules[self.name], self.each: each}

    def read(self, data: Values, preset: Preset) -> Values:
        times = EACH_PLAYER if data[self.each] else data[self.name]
        return {} if not times and preset.varies(self.name) else {self.name: times or 1}


class _Blind(Control):
    def fields(self) -> Fields:
        return {
            "blind": switch(_("Blind")),
            "double_blind": switch(_("Double-blind")),
            "blind_repeats": number(_("Times to play each blind hand"), 1, 12),
        }

    def show(self, rules: Values, changes: Values) -> Values:
        counts = {k.replace("-", "_"): rules[self.name].count(k) for k in BLIND_MULTIPLIERS}
        return {k: n > 0 for k, n in counts.items()} | {"blind_repeats": max(1, *counts.values())}

    def read(self, data: Values, preset: Preset) -> Values:
        kinds = [kind for kind in BLIND_MULTIPLIERS if data[kind.replace("-", "_")]]
        return {self.name: [kind for kind in kinds for _turn in range(data["blind_repeats"] or 1)]}


class _Trumps(Control):
    def fields(self) -> Fields:
        choices = {
            "turned": _("Turned up"),
            "nomination": _("Nomination: ♥ ♦ ♣ ♠ NT"),
            "called": _("Called"),
            "none": _("No trumps"),
            OWN: _("Our own run"),
        }
        run = text(_("Trumps, in order"), 1000, _("Suits or colours, such as: spades hearts NT"))
        return {"trumps": radios(self.label, choices), "trump_run": run}

    def show(self, rules: Values, changes: Values) -> Values:
        trumps = "nomination" if rules["trumps"] == NOMINATION else rules["trumps"]
        if isinstance(trumps, str):
            return {"trumps": trumps, "trump_run": ""}
        return {"trumps": OWN, "trump_run": written_run(trumps, rules["suits"])}

    def read(self, data: Values, preset: Preset) -> Values:
        if (chosen := data["trumps"]) == OWN:
            return {"trumps": read_run(data["trump_run"])}
        return {"trumps": NOMINATION if chosen == "nomination" else chosen}


class _Suits(Control):
    own = "colours"

    def fields(self) -> Fields:
        choices = {"french": _("French"), "german": _("German"), "swiss": _("Swiss")}
        return {
            "suits": radios(self.label, choices | {OWN: _("Colours")}, required=False),
            "colours": forms.MultipleChoiceField(
                label=_("The pack's colours"),
                choices={colour: _(name) for colour, name in COLOURS.items()},
                required=False,
                widget=forms.CheckboxSelectMultiple,
            ),
        }

    def show(self, rules: Values, changes: Values) -> Values:
        if isinstance(suits := rules["suits"], str):
            return {"suits": suits, "colours": []}
        return {"suits": OWN, "colours": list(suits)}

    def read(self, data: Values, preset: Preset) -> Values:
        if data["suits"] != OWN:
            return super().read(data, preset)
        if not data["colours"]:
            raise InvalidError(gettext("Choose the pack's colours."), field="suits")
        return {"suits": data["colours"]}


class _Scoring(Control):
    def fields(self) -> Fields:
        named = {key: _(label) for key, label in SCORING_LABELS.items()}
        words = _(
            "Use bid, tricks, off, cards, players and top, with + - * // min max abs if else."
        )
        return {
            "scoring": radios(self.label, named | {OWN: _("Our own formulas")}),
            "made": text(_("Points for a bid made"), LONGEST_FORMULA),
            "missed": text(_("Points for a bid missed"), LONGEST_FORMULA, words),
        }

    def show(self, rules: Values, changes: Values) -> Values:
        scoring = SCORINGS[s] if isinstance(s := rules["scoring"], str) else Scoring(**s)
        return {"scoring": known_as(scoring) or OWN, **asdict(scoring)}

    def read(self, data: Values, preset: Preset) -> Values:
        if (chosen := data["scoring"]) == OWN:
            return {"scoring": {"made": data["made"], "missed": data["missed"]}}
        return {"scoring": chosen if chosen in SCORINGS else asdict(KNOWN_SCORINGS[chosen])}


class _Streak(PartsControl):
    def read(self, data: Values, preset: Preset) -> Values:
        if bool(data["streak_length"]) != bool(data["streak_made"] or data["streak_missed"]):
            problem = gettext("For a streak, give both the hands in a row and the points.")
            raise InvalidError(problem, field="streak")
        return super().read(data, preset)


class _Teams(Control):
    own = "team_list"

    def fields(self) -> Fields:
        choices = {
            "none": _("No teams"),
            "opposite": _("Partners sit opposite"),
            "alternate": _("Two teams, every other seat"),
            OWN: _("Other teams"),
        }
        example = _("For example: 1 2, 3 4 5. These teams fit only that many players.")
        return {
            "teams": radios(self.label, choices, required=False),
            "team_list": text(_("Players' numbers, team by team"), 60, example),
        }

    def show(self, rules: Values, changes: Values) -> Values:
        teams: Any = rules["teams"] or "none"
        if seating := teams if isinstance(teams, str) else seating_of(teams):
            return {"teams": seating, "team_list": ""}
        typed = ", ".join(" ".join(str(seat + 1) for seat in team) for team in teams)
        return {"teams": OWN, "team_list": typed}

    def read(self, data: Values, preset: Preset) -> Values:
        if (seating := data["teams"]) != OWN:
            return {"teams": None if seating in {"", "none"} else seating}
        teams = team_words(data["team_list"])
        if not all(team and all(word.isdecimal() for word in team) for team in teams):
            problem = gettext("Give the teams by the players' numbers, such as: 1 2, 3 4.")
            raise InvalidError(problem, field="teams")
        return {"teams": [[int(word) - 1 for word in team] for team in teams]}


def team_words(typed: str) -> list[list[str]]:
    return [re.findall(r"[^\s+&]+", team) for team in re.split(r"[,;/]", typed)]


class _Extras(Control):
    def fields(self) -> Fields:
        how = _("One to a line: its name, its points, and the most one can have. Joker, -5, 2")
        widget = forms.Textarea({"rows": 3, "spellcheck": "false"})
        return {
            "extras": forms.CharField(
                label=self.label, help_text=how, max_length=400, required=False, widget=widget
            )
        }

    def show(self, rules: Values, changes: Values) -> Values:
        extras = rules["extras"] or []
        lines = (f"{shown_name(one['name'])}, {one['points']}, {one['most']}" for one in extras)
        return {"extras": "\n".join(lines)}

    def read(self, data: Values, preset: Preset) -> Values:
        extras = []
        for line in filter(None, map(str.strip, data["extras"].replace("−", "-").splitlines())):
            if not (found := _EXTRA.fullmatch(line)):
                problem = gettext(
                    "“%(line)s” needs a name, its points and the most one can have: Joker, -5, 2."
                )
                raise InvalidError(problem % {"line": line}, field="extras")
            name = stored_name(found[1])
            extras.append({"name": name, "points": int(found[2]), "most": int(found[3])})
        return {"extras": extras}


class _Multipliers(Control):
    def fields(self) -> Fields:
        return {f"times_{t}": number(_(name), 1, MOST_TIMES) for t, name in TRUMPS.items()}

    def show(self, rules: Values, changes: Values) -> Values:
        return {f"times_{trump}": rules[self.name].get(trump) for trump in TRUMPS}

    def read(self, data: Values, preset: Preset) -> Values:
        return {self.name: {t: data[f"times_{t}"] for t in TRUMPS if data[f"times_{t}"]}}


class _NoBids(Control):
    def fields(self) -> Fields:
        return {"no_bids": switch(self.label)}

    def show(self, rules: Values, changes: Values) -> Values:
        return {"no_bids": not rules["bids"]}

    def read(self, data: Values, preset: Preset) -> Values:
        return {"bids": not data["no_bids"]}


_SPECIAL: dict[str, type[Control]] = {
    "top": _Size,
    "bottom": _Size,
    "ladder": _Ladder,
    "top_repeats": _Repeats,
    "bottom_repeats": _Repeats,
    "blind_rounds": _Blind,
    "trumps": _Trumps,
    "suits": _Suits,
    "scoring": _Scoring,
    "streak": _Streak,
    "teams": _Teams,
    "extras": _Extras,
    "bids": _NoBids,
    "trump_multipliers": _Multipliers,
}
CONTROLS = {name: _SPECIAL.get(name, usual_control)(name) for name in SETTINGS}
