"""The settings that are lists: teams, made by tapping names, and extras, as rows of fields."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scorekeeper.rules.errors import InvalidError
from scorekeeper.rules.house_rules import (
    LONGEST_EXTRA_NAME,
    MOST_EXTRAS,
    MOST_OF_AN_EXTRA,
    WHEN_LABELS,
    seating_of,
)
from scorekeeper.rules.limits import MOST_PLAYERS
from scorekeeper.rules.presets import Preset
from scorekeeper.rules.values import MOST_POINTS

from .controls import Control, Fields, Values, shown_name, stored_name
from .rule_fields import OWN, number, radios, switch, text

TEAMS = {f"team_{n}": chr(ord("A") + n) for n in range(MOST_PLAYERS)}
_PARTS = ("name", "points", "most", "supply", "made")
EXTRA_ROWS = [{part: f"extra_{n}_{part}" for part in _PARTS} for n in range(MOST_EXTRAS)]


class TeamsControl(Control):
    template = "games/rules/teams.html"

    def fields(self) -> Fields:
        choices = {
            "none": _("No teams"),
            "opposite": _("Partners sit opposite"),
            "alternate": _("Two teams, every other seat"),
            OWN: _("Pick them by name"),
        }
        seats = {seat: str(seat) for seat in range(MOST_PLAYERS)}
        return {"teams": radios(self.label, choices, required=False)} | {
            name: forms.TypedMultipleChoiceField(
                label=self.label, choices=seats, coerce=int, required=False
            )
            for name in TEAMS
        }

    def show(self, rules: Values, changes: Values) -> Values:
        teams: Any = rules["teams"] or "none"
        seating = teams if isinstance(teams, str) else seating_of(teams)
        picked = {} if seating else dict(zip(TEAMS, teams, strict=False))
        return {"teams": seating or OWN} | {name: list(picked.get(name, ())) for name in TEAMS}

    def read(self, data: Values, preset: Preset) -> Values:
        if (seating := data["teams"]) != OWN:
            return {"teams": None if seating in {"", "none"} else seating}
        return {"teams": [data[name] for name in TEAMS if data[name]]}


class ExtrasControl(Control):
    template = "games/rules/extras.html"

    def fields(self) -> Fields:
        fields: Fields = {}
        for place, row in enumerate(EXTRA_ROWS, 1):
            parts = [
                text(format_lazy(_("Extra {number}"), number=place), LONGEST_EXTRA_NAME),
                number(_("Points"), -MOST_POINTS, MOST_POINTS),
                number(_("Most each"), 1, MOST_OF_AN_EXTRA),
                number(_("Most in all"), 1, MOST_OF_AN_EXTRA),
                switch(_(WHEN_LABELS["made"])),
            ]
            fields |= zip(row.values(), parts, strict=True)
        return fields

    def show(self, rules: Values, changes: Values) -> Values:
        extras: Sequence[Values] = rules["extras"] or []
        shown: dict[str, Any] = {}
        for row, extra in zip(EXTRA_ROWS, [*extras, *[{}] * MOST_EXTRAS], strict=False):
            shown |= {field: shown_name(extra.get(part)) for part, field in row.items()}
            shown[row["made"]] = extra.get("when") == "made"
        return shown

    def read(self, data: Values, preset: Preset) -> Values:
        rows = ({part: data[field] for part, field in row.items()} for row in EXTRA_ROWS)
        return {"extras": [_extra(row) for row in rows if row["name"] or row["points"]]}


def _extra(row: Values) -> Values:
    if row["points"] is None:
        problem = gettext("Give the points for “%(name)s”, or clear its name.")
        raise InvalidError(problem % row, field="extras")
    return {
        "name": stored_name(row["name"]),
        "points": row["points"],
        "most": row["most"] or row["supply"] or 1,
        "when": "made" if row["made"] else "always",
        "supply": row["supply"],
    }
