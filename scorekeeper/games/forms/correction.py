"""Correcting a hand, or counting its extras, without JavaScript."""

from typing import Any

from django import forms
from django.forms.boundfield import BoundField
from django.utils.translation import gettext_lazy as _

from scorekeeper.rules.hand import MISSED, Result
from scorekeeper.rules.trumps import TRUMPS, trump_name

from .changes import NOBODY, ChangeForm


class CorrectionForm(ChangeForm):
    title = _("Correct a hand")
    button = _("Save the hand")
    after_the_game = True
    page = "games/change_hand.html"

    def fit_to_table(self) -> None:
        hand = self.at
        counts = [(str(count), str(count)) for count in range(hand.cards + 1)]
        missed = [(MISSED, _("missed"))] if hand.rules.takes_missed else []
        for seat in hand.order if hand.rules.bids else ():
            name = {"name": self.sheet.names[seat]}
            self._add(f"bids-{seat}", _("%(name)s bid") % name, counts, hand.bids.get(seat))
            results = [*counts, *missed]
            self._add(f"tricks-{seat}", _("%(name)s took") % name, results, hand.tricks.get(seat))
            if hand.rules.doubling:
                answers = [("no", _("No")), ("yes", _("Yes"))]
                doubles = "yes" if seat in hand.doubled else "no"
                self._add(f"double-{seat}", _("%(name)s doubles") % name, answers, doubles)
        trumps = [(trump, trump_name(trump, hand.rules.suits)) for trump in TRUMPS]
        self._add("trump", _("Trumps"), trumps, hand.trump)
        self._add_extras()
        if not hand.rules.bids and not hand.complete:
            self.title = _("Count the hand")

    def rows(self) -> list[list[BoundField]]:
        """Return each player's fields."""
        parts = [
            "bids",
            "tricks",
            "double",
            *(f"extra{n}" for n in range(len(self.at.rules.extras))),
        ]
        return [
            [self[name] for part in parts if (name := f"{part}-{seat}") in self.fields]
            for seat in self.at.order
        ]

    def roles(self) -> list[BoundField]:
        return [self[role.name] for role in self.at.rules.roles]

    def wanted(self) -> list[dict[str, Any]]:
        common = {"hand": self.at.number, "correct": True}
        cells: dict[str, list[Result | None]] = {}
        for what in ("bids", "tricks"):
            names = [f"{what}-{seat}" for seat in range(len(self.sheet.seats))]
            cells[what] = [
                _cell(self.data.get(n)) if n in self.changed_data else None for n in names
            ]
            cells[f"old_{what}"] = [_cell(self.data.get(f"initial-{name}")) for name in names]
        wanted = [{**common, **entry} for entry in self._extras_wanted()]
        wanted += [
            {"kind": "double", **common, "seat": seat, "value": self.cleaned_data[name] == "yes"}
            for seat in self.at.order
            if (name := f"double-{seat}") in self.changed_data
        ]
        if any(cell is not None for cell in cells["bids"] + cells["tricks"]):
            wanted.append({"kind": "hand", **common, **cells})
        if "trump" in self.changed_data and self.cleaned_data["trump"]:
            wanted.append({"kind": "trump", **common, "value": self.cleaned_data["trump"]})
        return wanted

    def _add_extras(self) -> None:
        hand = self.at
        for seat in hand.order:
            for index, extra in enumerate(hand.rules.extras):
                label = f"{self.sheet.names[seat]}: {_(extra.name)}"
                counts = [(str(count), str(count)) for count in range(extra.most + 1)]
                count = hand.extras.get((seat, extra.name), 0)
                self._add(f"extra{index}-{seat}", label, counts, count)
        for role in hand.rules.roles:
            seats = [(NOBODY, _("Nobody")), *self._named(hand.order)]
            chosen = NOBODY if (holder := getattr(hand, role.name)) is None else holder
            self._add(role.name, _(role.title), [(str(s), name) for s, name in seats], chosen)

    def _extras_wanted(self) -> list[dict[str, Any]]:
        hand, wanted = self.at, []
        for seat in hand.order:
            for index, extra in enumerate(hand.rules.extras):
                field = f"extra{index}-{seat}"
                # Without bids, the zeros are what completes the hand.
                needed = not hand.rules.bids and (seat, extra.name) not in hand.extras
                if self.cleaned_data[field] and (needed or field in self.changed_data):
                    count = int(self.cleaned_data[field])
                    wanted.append(
                        {"kind": "extra", "seat": seat, "name": extra.name, "value": count}
                    )
        for role in hand.rules.roles:
            if role.name in self.changed_data and self.cleaned_data[role.name]:
                seat = int(self.cleaned_data[role.name])
                wanted.append({"kind": role.name, "seat": None if seat == NOBODY else seat})
        # Lower counts go first, so that a card can move from one player to another.
        return sorted(wanted, key=self._is_more)

    def _is_more(self, entry: dict[str, Any]) -> bool:
        if entry["kind"] != "extra":
            return True
        return bool(entry["value"] > self.at.extras.get((entry["seat"], entry["name"]), 0))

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
