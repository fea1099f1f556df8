from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from scorekeeper.games.models import Game
from scorekeeper.leagues.forms import date_field
from scorekeeper.leagues.models import LONGEST_TITLE
from scorekeeper.rules.names import LONGEST_NAME


class LabelsForm(forms.Form):
    """A game's name, its date and its players' names."""

    name = forms.CharField(label=_("Name of the game"), max_length=LONGEST_TITLE, required=False)
    played_on = date_field(_("Played on"))

    def __init__(self, game: Game, data: Any = None) -> None:
        super().__init__(data, initial={"name": game.name, "played_on": game.played_on})
        self.seats = [f"seat-{seat}" for seat in range(len(game.sheet.seats))]
        for number, (field, name) in enumerate(zip(self.seats, game.sheet.names, strict=True), 1):
            label = _("Player %(number)d") % {"number": number}
            self.fields[field] = forms.CharField(label=label, max_length=LONGEST_NAME, initial=name)

    def changes(self) -> dict[str, Any]:
        data = self.cleaned_data
        players = [data[field] for field in self.seats]
        return {"name": data["name"], "played_on": data["played_on"], "players": players}
