"""Changing the rules in mid-game: the set-up's rows, and how long the game is to be."""

import json
from contextlib import suppress
from dataclasses import replace
from typing import Any
from uuid import uuid4

from django import forms
from django.core.exceptions import BadRequest
from django.http import QueryDict
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from scorekeeper.api.parsing import read_json
from scorekeeper.rules.entries import ChangeRules
from scorekeeper.rules.errors import InvalidError
from scorekeeper.rules.limits import MOST_HANDS
from scorekeeper.rules.rescoring import ladder_longer_by, last_needed
from scorekeeper.rules.sheet import Sheet
from scorekeeper.rules.table_rules import Rules, read_rules

from .changes import gesture_of
from .new_game import NewGame
from .rules import RulesForm

_MOST_MORE = 10


class RulesChangeForm(forms.Form):
    """`table` has the rows. Only what differs from how they `were` drawn is changed."""

    nonce = forms.UUIDField(widget=forms.HiddenInput, initial=uuid4)
    were = forms.CharField(widget=forms.HiddenInput)
    longer_by = forms.TypedChoiceField(
        label=_("Length of the game"), coerce=int, required=False, initial=0
    )

    data: QueryDict

    def __init__(self, sheet: Sheet, data: QueryDict | None) -> None:
        super().__init__(data)
        self.sheet, names = sheet, sheet.names[: sheet.starters]
        if data is None:
            self.table = NewGame(names, 0, RulesForm.showing(sheet.rules.changes(len(names))))
            self.initial["were"] = json.dumps(self._as_drawn())
        else:
            self.table = replace(NewGame.submitted(data), rows=names)
        lengths, chosen = self._lengths(), self["longer_by"].data
        self.lost_length = bool(chosen) and chosen not in {str(by) for by, _said in lengths}
        if self.lost_length:
            # A browser would fall back on the first choice, which ends the game.
            self.data = self.data.copy()
            self.data["longer_by"] = "0"
        if len(lengths) > 1 or chosen:
            self.fields["longer_by"].choices = lengths  # type: ignore[attr-defined]
        else:
            del self.fields["longer_by"]

    def entry(self) -> ChangeRules:
        """Raises `InvalidError` for rules that can't be played."""
        changes = self._changes()
        if self.lost_length or not self.is_valid():
            raise InvalidError(gettext("That length no longer fits the game. Choose it again."))
        if by := self.cleaned_data.get("longer_by"):
            changes["ladder"] = ladder_longer_by(self.sheet, self._rules_with(changes), by)
        return ChangeRules(id=gesture_of(self.data), changes=changes)

    def _changes(self) -> dict[str, Any]:
        wanted = self.table.rules().to_json()
        if not isinstance(were := read_json((self["were"].value() or "").encode()), dict):
            raise BadRequest("The field 'were' can't be read.")
        return {name: value for name, value in wanted.items() if value != were.get(name)}

    def _rules_with(self, changes: dict[str, Any]) -> Rules:
        players = self.sheet.starters
        return read_rules(self.sheet.rules.changes(players) | changes, players)

    def _as_drawn(self) -> dict[str, Any]:
        """The rows can't show all that the API can set, such as blind hands in any order."""
        try:
            return self.table.rules().to_json()
        except InvalidError:
            return self.sheet.rules.to_json()

    def _lengths(self) -> list[tuple[int, str]]:
        """Blind hands and a tie-break follow the ladder, so it is fixed once they have begun."""
        rules, needed = self.sheet.rules, max(last_needed(self.sheet), 1)
        if self.is_bound:
            with suppress(InvalidError):
                rules = self._rules_with(self._changes())
        spare, hands = len(rules.ladder_sizes) - needed, len(rules.sizes)
        if spare < 0 or rules.endless:
            return [(0, _length(0, hands))]
        most = min(_MOST_MORE, MOST_HANDS - hands)
        return [(by, _length(by, hands + by)) for by in range(-spare, most + 1)]


def _length(by: int, hands: int) -> str:
    said = ngettext("As it is: %(hands)d hand", "As it is: %(hands)d hands", hands)
    if by > 0:
        said = ngettext(
            "%(by)d more hand: %(hands)d in all", "%(by)d more hands: %(hands)d in all", by
        )
    if by < 0:
        said = ngettext(
            "%(by)d hand fewer: %(hands)d in all", "%(by)d hands fewer: %(hands)d in all", -by
        )
    return said % {"by": abs(by), "hands": hands}
