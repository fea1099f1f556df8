"""A setting's fields in the set-up, which follow from its declaration in `rules/settings.py`."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scorekeeper.rules.kinds import Flag, Kind, Maybe, Number, Record, Text, Word
from scorekeeper.rules.presets import PRESET_EXTRAS, Preset
from scorekeeper.rules.settings import SETTINGS

from . import Words
from .rule_fields import number, radios, switch, text

Values = dict[str, Any]
Fields = dict[str, forms.Field]


class Control:
    """Shows one setting and reads it again. This one serves a flag, a number or a word."""

    # The fields that show only while "our own" is chosen.
    own: tuple[str, ...] = ()
    intro: Words = ""
    template = "games/rules/fields.html"

    def __init__(self, name: str) -> None:
        self.name, self.setting = name, SETTINGS[name]
        self.label = self.setting.label and _(self.setting.label)

    def fields(self) -> Fields:
        setting = self.setting
        return {self.name: field_for(setting.plain_kind, setting.label, setting.help)}

    def show(self, rules: Values, changes: Values) -> Values:
        """Return each field's value, given all the rules and those that the table changed."""
        value = rules[self.name]
        return {self.name: (value or None) if self._starts_at_zero else value}

    def read(self, data: Values, preset: Preset) -> Values:
        """Return the change to the rules. A blank is off if it can be, or else as the preset."""
        if (value := data[self.name]) not in (None, ""):
            return {self.name: value}
        can_be_off = self.setting.default is None or self._starts_at_zero
        return {self.name: self.setting.default} if can_be_off else {}

    def follow(self, data: Values, touched: set[str]) -> Values:
        """Return new values for the fields that follow from those that were just touched."""
        return {}

    @property
    def _starts_at_zero(self) -> bool:
        return isinstance(self.setting.plain_kind, Number) and self.setting.default == 0


class PartsControl(Control):
    """A field for each part of a record. The rule is off while the first is blank."""

    @property
    def parts(self) -> Mapping[str, Any]:
        kind = self.setting.plain_kind
        return kind.parts if isinstance(kind, Record) else {}

    def fields(self) -> Fields:
        return {f"{self.name}_{n}": field_for(p.kind, p.label) for n, p in self.parts.items()}

    def show(self, rules: Values, changes: Values) -> Values:
        given = rules[self.name] or {}
        return {f"{self.name}_{part}": shown_name(given.get(part)) for part in self.parts}

    def read(self, data: Values, preset: Preset) -> Values:
        given = {part: stored_name(data[f"{self.name}_{part}"]) for part in self.parts}
        is_off = next(iter(given.values())) is None
        return {self.name: None if is_off else {n: v for n, v in given.items() if v is not None}}


def usual_control(name: str) -> Control:
    return (PartsControl if isinstance(SETTINGS[name].plain_kind, Record) else Control)(name)


def field_for(kind: Kind, label: str, help_text: str = "") -> forms.Field:
    match kind:
        case Maybe(inner):
            return field_for(inner, label, help_text)
        case Flag():
            return switch(_(label))
        case Number(least, most):
            return number(_(label), least, most, help_text and _(help_text))
        case Text(longest):
            return text(_(label), longest)
        case Word(Mapping() as labels):
            return radios(_(label), {word: _(one) for word, one in labels.items()}, required=False)
    raise TypeError(f"“{label}” needs a control of its own in special_controls.py.")


def shown_name(value: Any) -> Any:
    return gettext(value) if value in PRESET_EXTRAS else value


def stored_name(typed: Any) -> Any:
    """A preset's extras are stored in English, so that each reader gets their own language."""
    return next((name for name in PRESET_EXTRAS if gettext(name) == typed), typed)


def as_text(value: object) -> str:
    """Write a field's value so that it compares the same whether it was shown or sent."""
    if isinstance(value, list):
        return " ".join(sorted(map(str, value)))
    return "" if value is None or value is False else " ".join(str(value).split())
