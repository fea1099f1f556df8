"""Mending a cell, a row or a column of the sheet."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from scorekeeper.rules.errors import InvalidError

MEANINGS = {
    "game": _("Game"),
    "date": _("Date"),
    "hand": _("Hand"),
    "cards": _("Cards"),
    "trump": _("Trump"),
    "dealer": _("Dealer"),
    "player": _("Player's name"),
    "bid": _("Bid"),
    "tricks": _("Tricks"),
    "adjustment": _("Penalty or bonus"),
    "points": _("Points"),
    "total": _("Score"),
    "one-cell": _("Bid/tricks=points"),
    "headings": _("Headings"),
    "totals": _("Totals"),
    "problem": _("To mend"),
    "left-out": _("Left out"),
}


class MendForm(forms.Form):
    """Has the fields of a `Mend`. `shown` is what the cell held, so that no change is no mend."""

    to = forms.CharField(required=False)
    shown = forms.CharField(required=False)
    row = forms.IntegerField(required=False)
    column = forms.IntegerField(required=False)
    worksheet = forms.CharField(required=False, empty_value=None)
    player = forms.CharField(required=False, empty_value=None)
    was = forms.CharField(required=False, empty_value=None)
    alike = forms.BooleanField(required=False)


def place_in(data: QueryDict) -> tuple[str | None, int, int | None]:
    """Return the worksheet, row and column that a request points at."""
    (form := MendForm(data)).is_valid()
    found = form.cleaned_data
    return found.get("worksheet"), found.get("row") or 0, found.get("column")


def posted_mends(data: QueryDict) -> list[dict[str, Any]]:
    """A page lists the prefixes of its mends under "mend"."""
    mends = []
    for prefix in data.getlist("mend"):
        if not (form := MendForm(data, prefix=prefix)).is_valid():
            raise InvalidError(str(next(iter(form.errors.values()))[0]))
        if f"{prefix}-to" in data and form.cleaned_data.pop("shown") != form.cleaned_data["to"]:
            mends.append(form.cleaned_data)
    return mends
