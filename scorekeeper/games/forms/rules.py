"""The table's rules as form fields. `scorekeeper.rules` has the last word on every value."""

import json
from itertools import groupby
from typing import Any, NamedTuple, Self

from django import forms
from django.forms.boundfield import BoundField
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from scorekeeper.rules.limits import USUAL_PLAYERS
from scorekeeper.rules.presets import DEFAULT_PRESET, PRESETS
from scorekeeper.rules.setting import Group

from .rule_fields import OWN, radios, switch
from .special_controls import CONTROLS, team_words

_FIRST_PRESETS = 4
# Wizard is also sold in four colours, in place of the usual suits.
_FOUR_COLOURS = ["red", "blue", "green", "yellow"]
# These show as soon as "Change" is tapped; anything else opens the fold below them.
_UP_FRONT = {
    "ladder": {"down-up", "down", "up", "up-down"},
    "trumps": {"turned", "nomination"},
    "scoring": {"exact-only", "trick-points"},
}
_RARE = ("all_bonus", "none_bonus", "blind_cards", "pack", "lowest_wins")
# parts/rule_fields.html places these. Every other setting is found under "House rules".
_PLACED = {*_UP_FRONT, *_RARE, "top", "hook", "forehead", "blind_rounds"}
_HOUSE = [control for name, control in CONTROLS.items() if name not in _PLACED]
_GROUPS = (Group.HANDS, Group.BIDDING, Group.SCORING, Group.ENDING, Group.TRUMPS)


class FieldRow(NamedTuple):
    """One field or two side by side. `own` shows only while "our own" is chosen."""

    fields: list[BoundField]
    own: BoundField | None = None


_SettingFields: Any = type(
    "SettingFields",
    (forms.Form,),
    {name: field for control in CONTROLS.values() for name, field in control.fields().items()},
)


class RulesForm(_SettingFields):  # type: ignore[misc]
    preset = radios(_("Game"), {slug: _(preset.name) for slug, preset in PRESETS.items()})
    four_colours = switch(_("Four-colour pack"))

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
        rare = (*_RARE, "blind_repeats")
        return any(self[name].value() not in common for name, common in _UP_FRONT.items()) or any(
            _as_text(self[name].value()) != _as_text(usual[name]) for name in rare
        )

    @property
    def house_unfolded(self) -> bool:
        usual = field_values({})
        names = (name for control in _HOUSE for name in control.fields())
        return any(_as_text(self[name].value()) != _as_text(usual[name]) for name in names)

    @property
    def house_rows(self) -> list[FieldRow]:
        """The house rules by group: choices first, then short fields two to a row."""
        rows = []
        for group in _GROUPS:
            controls = [control for control in _HOUSE if control.setting.group == group]
            owns = {control.name: self[control.own] for control in controls if control.own}
            fields = [self[n] for one in controls for n in one.fields() if n != one.own]
            fields.sort(key=lambda field: not field.use_fieldset)
            for is_short, run in groupby(fields, key=_is_short):
                left = list(run)
                while left:
                    count = 2 if is_short and len(left) % 2 == 0 else 1
                    rows.append(FieldRow(left[:count], owns.get(left[0].name)))
                    del left[:count]
        return rows

    @property
    def seats_in_teams(self) -> int:
        """How many players the typed teams hold, or 0 if the teams fit any table."""
        typed = self["team_list"].data if self["teams"].data == OWN else ""
        return sum(map(len, team_words(typed or "")))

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
        changes = {"preset": self.cleaned_data["preset"]}
        for control in CONTROLS.values():
            changes |= control.read(self.cleaned_data, PRESETS[changes["preset"]])
        if changes["preset"] == "wizard" and self.cleaned_data["four_colours"]:
            changes["suits"] = _FOUR_COLOURS
        return changes


def field_values(changes: dict[str, Any]) -> dict[str, Any]:
    """Return what each field shows for a preset and a table's changes to it."""
    values: dict[str, Any] = {"preset": changes.get("preset", DEFAULT_PRESET)}
    preset = PRESETS[values["preset"]]
    # A blank field follows the preset, however many sit down.
    following = {name: None for name in CONTROLS if preset.varies(name)}
    rules = preset.rules_for(USUAL_PLAYERS) | following | changes
    values["four_colours"] = values["preset"] == "wizard" and rules["suits"] == _FOUR_COLOURS
    if values["four_colours"]:
        rules["suits"] = "french"
    for control in CONTROLS.values():
        values |= control.show(rules, changes)
    return values


def _is_short(field: BoundField) -> bool:
    return field.widget_type in {"number", "text"}


def _as_text(value: object) -> str:
    if isinstance(value, list):
        return " ".join(sorted(map(str, value)))
    return "" if value is None or value is False else " ".join(str(value).split())
