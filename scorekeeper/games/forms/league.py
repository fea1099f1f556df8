"""Forms for a league's players."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from scorekeeper.leagues.forms import EditForm
from scorekeeper.leagues.models import Player
from scorekeeper.rules.names import LONGEST_NAME


class PlayerForm(EditForm):
    name = forms.CharField(label=_("Name"), max_length=LONGEST_NAME)
    guest = forms.BooleanField(label=_("A guest: not in the standings"), required=False)
    retired = forms.BooleanField(label=_("Retired: not offered for new games"), required=False)


class MergeForm(forms.Form):
    def __init__(self, player: Player, data: Any = None) -> None:
        super().__init__(data)
        others = player.league.players.exclude(pk=player.pk)
        self.fields["into"] = forms.ModelChoiceField(others, label=_("Is the same person as"))
