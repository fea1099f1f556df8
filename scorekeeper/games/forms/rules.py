"""The table's rules as form fields. `scorekeeper.rules` has the last word on every value."""

import json
from typing import Any, Self

from django import forms
from django.forms.boundfield import BoundField
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from scorekeeper.rules.limits import USUAL_PLAYERS
from scorekeeper.rules.presets import DEFAULT_PRESET, PRESETS

from .controls import Values, as_text
from .list_controls import EXTRA_ROWS, TEAMS
from .rule_fields import OWN, radios, switch
from .special_controls import CONTROLS
from .variants import VARIANTS

_FIRST_PRESETS = 5
# The setting that each field is for.
SETTING_OF = {name: control.name for control in CONTROLS.values() for name in control.fields()}

_SettingFields: Any = type(
    "SettingFields",
    (forms.Form,),
    {name: field for control in CONTROLS.values() for name, field in control.fields().items()}
    | {name: switch(variant.label) for name, variant in VARIANTS.items()},
)


class RulesForm(_SettingFields):  # type: ignore[misc]
    preset = radios(_("Game"), {slug: _(preset.name) for slug, preset in PRESETS.items()})

    # The values that were last read back, to tell which fields were touched since.
    shown = forms.JSONField(widget=forms.HiddenInput, required=False)

    touched: frozenset[str] = frozenset()

    @classmethod
    def showing(cls, changes: Values) -> Self:
        return cls._holding(field_values(changes))

    @classmethod
    def submitted(cls, data: QueryDict) -> Self:
        """Bind the form, and let the fields follow from those that were touched.

        Choosing another preset resets all the others.
        """
        sent = cls(data)
        sent.is_valid()
        if not (preset := sent.cleaned_data.get("preset")):
            return sent
        values, shown = sent.values, sent.cleaned_data.get("shown")
        if not isinstance(shown, dict):
            shown = values | dict.fromkeys(VARIANTS)
        touched = {n for n in values.keys() & shown if as_text(values[n]) != as_text(shown[n])}
        usual = field_values({"preset": preset})
        if "preset" in touched:
            values = usual | {name: values[name] for name in touched}
        for name, variant in VARIANTS.items():
            if name in touched and variant.preset == preset:
                values |= variant.values if values[name] else {n: usual[n] for n in variant.values}
                touched.update(variant.values)
        data_so_far = cls(values)
        data_so_far.is_valid()
        for control in CONTROLS.values():
            values |= control.follow(data_so_far.cleaned_data, touched)
        form = cls._holding(values)
        form.touched = frozenset(touched)
        return form

    @classmethod
    def _holding(cls, values: Values) -> Self:
        return cls(values | {name: one.holds_in(values) for name, one in VARIANTS.items()})

    @property
    def values(self) -> Values:
        return {name: self[name].data for name in self.fields if name != "shown"}

    @property
    def now_shown(self) -> str:
        return json.dumps(self.values)

    @property
    def switched(self) -> bool:
        """Whether any field may have changed with the preset, or with a variant of it."""
        return not self.touched.isdisjoint({"preset", *VARIANTS})

    @property
    def variants(self) -> list[BoundField]:
        return [self[name] for name, one in VARIANTS.items() if one.preset == self["preset"].data]

    @property
    def picked_teams(self) -> list[list[int]]:
        """The seats that were tapped for each team."""
        self.is_valid()
        return [self.cleaned_data.get(name, []) for name in TEAMS]

    @property
    def seats_in_teams(self) -> int:
        """How many players the picked teams are for, or 0 if the teams fit any table."""
        teams = self.picked_teams if self["teams"].data == OWN else []
        return max((seat + 1 for team in teams for seat in team), default=0)

    @property
    def presets(self) -> dict[str, Any]:
        """The games, each with its other names: a few and the chosen one, and then the rest."""
        games: dict[str, Any] = {"first": [], "rest": []}
        for place, choice in enumerate(self["preset"].subwidgets):
            slug, is_first = choice.data["value"], place < _FIRST_PRESETS or choice.data["selected"]
            game = (choice, ", ".join(PRESETS[slug].other_names), slug)
            games["first" if is_first else "rest"].append(game)
        return games

    def label_of(self, name: str) -> str:
        """Every extra's fields have the same labels, so say which extra is meant."""
        for row in EXTRA_ROWS:
            if name in row.values() and name != row["name"]:
                extra = self[row["name"]]
                return f"{extra.data or extra.label}, {self[name].label}"
        return str(self[name].label)

    def changes(self) -> Values:
        """Return the valid form as `read_rules` takes it."""
        changes = {"preset": self.cleaned_data["preset"]}
        for control in CONTROLS.values():
            changes |= control.read(self.cleaned_data, PRESETS[changes["preset"]])
        return changes


def field_values(changes: Values) -> Values:
    """Return what each field shows for a preset and a table's changes to it."""
    values: Values = {"preset": changes.get("preset", DEFAULT_PRESET)}
    preset = PRESETS[values["preset"]]
    # A blank field follows the preset, however many sit down.
    following = {name: None for name in CONTROLS if preset.varies(name)}
    rules = preset.rules_for(USUAL_PLAYERS) | following | changes
    for control in CONTROLS.values():
        values |= control.show(rules, changes)
    return values | dict.fromkeys(VARIANTS, False)
