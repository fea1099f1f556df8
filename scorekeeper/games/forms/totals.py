from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from scorekeeper.rules.values import MOST_POINTS

from .changes import ChangeForm


class TotalsForm(ChangeForm):
    title = _("Totals from paper")
    button = _("Save the totals")
    about = _("These totals finish the game, and stand in place of the sums of its hands.")
    after_the_game = True

    def fit_to_table(self) -> None:
        for seat, (name, total) in enumerate(zip(self.sheet.names, self.sheet.totals, strict=True)):
            self.fields[f"total-{seat}"] = forms.IntegerField(
                label=name, initial=total, min_value=-MOST_POINTS, max_value=MOST_POINTS
            )

    def wanted(self) -> list[dict[str, Any]]:
        totals = [self.cleaned_data[f"total-{seat}"] for seat in range(len(self.sheet.seats))]
        return [{"kind": "result", "totals": totals, "correct": True}]
