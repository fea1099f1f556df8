"""Correcting a hand without JavaScript."""

from typing import Any

from django import forms
from django.forms.boundfield import BoundField
from django.utils.translation import gettext_lazy as _

from scorekeeper.rules.hand import MISSED, Result
from scorekeeper.rules.trumps import TRUMPS, trump_name

from .changes import ChangeForm


class CorrectionForm(ChangeForm):
    title = _("Correct a hand")
    button = _("Save the hand")
    after_the_game = True
    page = "games/change_hand.html"

    def fit_to_table(self) -> None:
        hand = self.at
        counts = [(str(count), str(count)) for count in range(hand.cards + 1)]
        missed = [(MISSED, _("missed"))] if hand.rules.scoring.takes_missed else []
        for seat in hand.order:
            name = {"name": self.sheet.names[seat]}
            self._add(f"bids-{seat}", _("%(name)s bid") % name, counts, hand.bids.get(seat))
            results = [*counts, *missed]
            self._add(f"tricks-{seat}", _("%(name)s took") % name, results, hand.tricks.get(seat))
        self._add(
            "trump", _("Trumps"), [(trump, trump_name(trump)) for trump in TRUMPS], hand.trump
        )

    def rows(self) -> list[tuple[str, BoundField, BoundField]]:
        return [
            (self.sheet.names[s], self[f"bids-{s}"], self[f"tricks-{s}"]) for s in self.at.order
        ]

    def wanted(self) -> list[dict[str, Any]]:
        common = {"hand": self.at.number, "correct": True}
        cells: dict[str, list[Result | None]] = {}
        for what in ("bids", "tricks"):
            names = [f"{what}-{seat}" for seat in range(len(self.sheet.seats))]
            cells[what] = [
                _cell(self.data.get(n)) if n in self.changed_data else None for n in names
            ]
            cells[f"old_{what}"] = [_cell(self.data.get(f"initial-{name}")) for name in names]
        wanted = []
        if any(cell is not None for cell in cells["bids"] + cells["tricks"]):
            wanted.append({"kind": "hand", **common, **cells})
        if "trump" in self.changed_data and self.cleaned_data["trump"]:
            wanted.append({"kind": "trump", **common, "value": self.cleaned_data["trump"]})
        return wanted

    def _add(self, name: str, label: Any, choices: list[tuple[str, Any]], value: object) -> None:
        self.fields[name] = forms.ChoiceField(
            label=label,
            choices=[("", "–"), *choices] if value is None else choices,
            initial=value,
            required=False,
            show_hidden_initial=True,
        )


def _cell(text: object) -> Result | None:
    if text == MISSED:
        return MISSED
    return int(text) if isinstance(text, str) and text.isdecimal() and len(text) < 3 else None
