"""The settings that people choose in another way than they are stored."""

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scorekeeper.rules.errors import InvalidError
from scorekeeper.rules.house_rules import EACH_PLAYER, MOST_TIMES
from scorekeeper.rules.limits import MOST_HANDS
from scorekeeper.rules.presets import Preset
from scorekeeper.rules.settings import BLIND_MULTIPLIERS, SETTINGS
from scorekeeper.rules.trumps import COLOURS, TRUMPS

from .controls import Control, Fields, PartsControl, Values, usual_control
from .list_controls import ExtrasControl, TeamsControl
from .rule_fields import OWN, number, radios, read_run, read_sizes, switch, text, written_run
from .scoring_control import ScoringControl

NOMINATION = ["hearts", "diamonds", "clubs", "spades", "none"]


class _Size(Control):
    """Blank unless the table chose it, as it follows the pack and the ladder."""

    def show(self, rules: Values, changes: Values) -> Values:
        listed = self.name == "top" and not isinstance(rules["ladder"], str)
        return {self.name: None if listed else changes.get(self.name)}


class _Ladder(Control):
    own = ("ladder_list",)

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
    template = "games/rules/blind.html"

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
    own = ("trump_run",)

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
    own = ("colours",)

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


class _Streak(PartsControl):
    def read(self, data: Values, preset: Preset) -> Values:
        if bool(data["streak_length"]) != bool(data["streak_made"] or data["streak_missed"]):
            problem = gettext("For a streak, give both the hands in a row and the points.")
            raise InvalidError(problem, field="streak")
        return super().read(data, preset)


class _Multipliers(Control):
    intro = _("How many times does a hand count with each trump?")
    template = "games/rules/multipliers.html"

    def fields(self) -> Fields:
        return {f"times_{t}": number(_(name), 1, MOST_TIMES) for t, name in TRUMPS.items()}

    def show(self, rules: Values, changes: Values) -> Values:
        return {f"times_{trump}": (rules[self.name] or {}).get(trump, 1) for trump in TRUMPS}

    def read(self, data: Values, preset: Preset) -> Values:
        times = {trump: data[f"times_{trump}"] or 1 for trump in TRUMPS}
        return {self.name: {trump: count for trump, count in times.items() if count > 1}}


class _Doubling(PartsControl):
    intro = _("A player may multiply their own hand, made or missed: a blind bid, or a joker.")
    own = ("doubling_times", "doubling_most")

    def fields(self) -> Fields:
        choices = {"none": _("No doubling"), OWN: _("Players may double")}
        fields = super().fields()
        fields["doubling_most"].help_text = _("Blank: as often as they like.")
        return {"doubling": radios(_("Doubling a hand"), choices, required=False), **fields}

    def show(self, rules: Values, changes: Values) -> Values:
        shown = super().show({self.name: {"times": 2} | (rules[self.name] or {})}, changes)
        return shown | {"doubling": "none" if rules[self.name] is None else OWN}

    def read(self, data: Values, preset: Preset) -> Values:
        given = {"times": data["doubling_times"] or 2, "most": data["doubling_most"]}
        return {self.name: given if data["doubling"] == OWN else None}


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
    "scoring": ScoringControl,
    "streak": _Streak,
    "teams": TeamsControl,
    "extras": ExtrasControl,
    "bids": _NoBids,
    "trump_multipliers": _Multipliers,
    "doubling": _Doubling,
}
CONTROLS = {name: _SPECIAL.get(name, usual_control)(name) for name in SETTINGS}
