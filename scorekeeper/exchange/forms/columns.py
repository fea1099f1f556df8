from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from scorekeeper.exchange.reading import SEAT_ROLES, Column, Layout, PreviewRow
from scorekeeper.exchange.reading.choices import columns_problem
from scorekeeper.exchange.reading.limits import MOST_ROWS
from scorekeeper.rules.names import LONGEST_NAME

_ROLES = {
    "": _("Leave out"),
    "game": _("Game"),
    "date": _("Date"),
    "hand": _("Hand number"),
    "cards": _("Cards"),
    "trump": _("Trump"),
    "dealer": _("Dealer"),
    "player": _("Player's name"),
    "bid": _("Bid"),
    "tricks": _("Tricks"),
    "adjustment": _("Penalty or bonus"),
    "points": _("Points"),
    "total": _("Total"),
    "one-cell": _("Bid/tricks=points"),
}


class ColumnsForm(forms.Form):
    """Says what each column of a sheet holds."""

    first_row = forms.IntegerField(
        label=_("The first row of scores"), min_value=1, max_value=MOST_ROWS
    )

    def __init__(self, preview: tuple[PreviewRow, ...], layout: Layout | None, data: Any) -> None:
        initial: dict[str, Any] = {"first_row": layout.first_row if layout else 2}
        for column in layout.columns if layout else ():
            initial |= {f"role-{column.index}": column.role, f"whose-{column.index}": column.player}
        super().__init__(data, initial=initial)
        self.preview = preview
        self.indexes = range(len(preview[0].cells) if preview else 0)
        for index in self.indexes:
            self.fields[f"role-{index}"] = forms.ChoiceField(
                label=_("Holds"), choices=list(_ROLES.items()), required=False
            )
            self.fields[f"whose-{index}"] = forms.CharField(
                label=_("Whose"), max_length=LONGEST_NAME, required=False
            )

    def columns(self) -> list[dict[str, Any]]:
        return [
            {
                "cells": [row.cells[index] for row in self.preview if row.cells[index]][:4],
                "role": self[f"role-{index}"],
                "whose": self[f"whose-{index}"],
            }
            for index in self.indexes
        ]

    def layout(self) -> dict[str, Any]:
        data = self.cleaned_data
        columns = [
            {
                "index": index,
                "role": role,
                "player": (role in SEAT_ROLES and data[f"whose-{index}"]) or None,
            }
            for index in self.indexes
            if (role := data[f"role-{index}"])
        ]
        return {"first_row": data["first_row"], "columns": columns}

    def clean(self) -> dict[str, Any] | None:
        if not self.errors:
            columns = tuple(Column(**column) for column in self.layout()["columns"])
            if problem := columns_problem(columns):
                raise forms.ValidationError(problem)
        return self.cleaned_data
