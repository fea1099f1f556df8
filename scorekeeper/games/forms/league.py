"""Forms on a league's pages that touch its games."""

from typing import Any

from django import forms
from django.forms.boundfield import BoundField
from django.utils.translation import gettext_lazy as _

from scorekeeper.leagues.forms import EditForm, date_field
from scorekeeper.leagues.models import League, Player
from scorekeeper.rules.names import LONGEST_NAME
from scorekeeper.rules.start import read_players
from scorekeeper.rules.values import MOST_POINTS

NEW_NAMES = 4


class PlayerForm(EditForm):
    name = forms.CharField(label=_("Name"), max_length=LONGEST_NAME)
    guest = forms.BooleanField(label=_("A guest: not in the standings"), required=False)
    retired = forms.BooleanField(label=_("Retired: not offered for new games"), required=False)


class MergeForm(forms.Form):
    def __init__(self, player: Player, data: Any = None) -> None:
        super().__init__(data)
        others = player.league.players.exclude(pk=player.pk)
        self.fields["into"] = forms.ModelChoiceField(others, label=_("Is the same person as"))


class PaperForm(forms.Form):
    """A total for each player who was there, and blank rows for new names."""

    played_on = date_field(_("Played on"))

    def __init__(self, league: League, data: Any = None) -> None:
        super().__init__(data, initial={"played_on": league.today()})
        self.known = {f"total-{p.pk}": p.name for p in league.players.filter(retired=False)}
        for field, name in self.known.items():
            self.fields[field] = _total(name)
        for row in range(NEW_NAMES):
            name_field = forms.CharField(
                label=_("New name"), max_length=LONGEST_NAME, required=False
            )
            self.fields |= {f"name-{row}": name_field, f"total-{row}": _total(_("Total"))}

    def known_rows(self) -> list[BoundField]:
        return [self[field] for field in self.known]

    def new_rows(self) -> list[tuple[BoundField, BoundField]]:
        return [(self[f"name-{row}"], self[f"total-{row}"]) for row in range(NEW_NAMES)]

    def clean(self) -> None:
        totals = [*self.known_rows(), *(total for _name, total in self.new_rows())]
        if sum(bool(total.data) for total in totals) < 2:
            self.add_error(None, _("Give the totals of at least two players."))
        for name, total in self.new_rows():
            if bool(name.data and name.data.strip()) != bool(total.data):
                self.add_error(total.name, _("Give both a name and a total, or neither."))

    def totals(self) -> dict[str, int]:
        data = self.cleaned_data
        names = self.known | {total.name: data[name.name] for name, total in self.new_rows()}
        played = [field for field in names if data[field] is not None]
        checked = read_players([names[field] for field in played])
        return {name: data[field] for name, field in zip(checked, played, strict=True)}


def _total(label: Any) -> forms.IntegerField:
    return forms.IntegerField(
        label=label, required=False, min_value=-MOST_POINTS, max_value=MOST_POINTS
    )
