from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from scorekeeper.games.models import Game
from scorekeeper.leagues.forms import EditForm, date_field
from scorekeeper.leagues.models import LONGEST_TITLE
from scorekeeper.rules.names import LONGEST_NAME


class LabelsForm(EditForm):
    """A game's name, its date and its players' names."""

    name = forms.CharField(label=_("Name of the game"), max_length=LONGEST_TITLE, required=False)
    played_on = date_field(_("Played on"))

    def __init__(self, game: Game, data: Any = None) -> None:
        super().__init__(data, initial={"name": game.name, "played_on": game.played_on})
        self.seats = {f"seat-{seat}": name for seat, name in enumerate(game.sheet.names)}
        for number, (field, name) in enumerate(self.seats.items(), 1):
            # Whoever sat down while the page was open isn't on it.
            if data is None or field in data:
                label = _("Player %(number)d") % {"number": number}
                self.fields[field] = forms.CharField(
                    label=label, max_length=LONGEST_NAME, initial=name
                )

    def changes(self, request: HttpRequest) -> dict[str, Any]:
        changed = super().changes(request)
        if changed.keys() & self.seats.keys():
            changed["players"] = [changed.pop(field, name) for field, name in self.seats.items()]
        return changed
