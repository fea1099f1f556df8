"""A result from paper: a total for each player who was there."""

from collections.abc import Iterator
from dataclasses import dataclass
from string import ascii_uppercase
from typing import Any

from django import forms
from django.db.models import F, Max
from django.forms.boundfield import BoundField
from django.utils.translation import gettext_lazy as _

from scorekeeper.games.paper import Seats, teams_by_totals
from scorekeeper.leagues.forms import date_field
from scorekeeper.leagues.models import League
from scorekeeper.rules.errors import InvalidError
from scorekeeper.rules.limits import MOST_PLAYERS
from scorekeeper.rules.names import LONGEST_NAME
from scorekeeper.rules.start import read_players
from scorekeeper.rules.values import MOST_POINTS

MOST_LISTED = 40
NEW_NAMES = 4
_TEAMS = [("alone", _("Alone")), *((one, one) for one in ascii_uppercase[: MOST_PLAYERS // 2])]


@dataclass(frozen=True)
class _Score:
    row: str
    name: str
    total: int


class PaperForm(forms.Form):
    """A listed player's row is called by their id. A numbered row takes any other name."""

    played_on = date_field(_("Played on"))

    def __init__(self, league: League, data: Any = None) -> None:
        super().__init__(data, initial={"played_on": league.today()})
        self.league = league
        players = league.players.annotate(last=Max("seats__game__played_on"))
        everyone = {str(p.pk): p for p in players.order_by(F("last").desc(nulls_last=True), "key")}
        offered = [row for row, player in everyone.items() if not player.retired]
        # A total stands, whatever became of its player while the page was open.
        given = [name.removeprefix("total-") for name in self.data if self._has_total(name)]
        listed = {*offered[:MOST_LISTED], *given} & everyone.keys()
        self.known = {
            row: everyone[row].name for row in sorted(listed, key=lambda row: everyone[row].key)
        }
        self.unlisted = sorted(everyone[row].name for row in offered if row not in listed)
        self.numbered = [str(row) for row in range(MOST_PLAYERS)]
        self._orphans = [row for row in given if row not in (*listed, *self.numbered)]
        self._rehouse_orphans()

        for row, name in self.known.items():
            self.fields[f"total-{row}"] = _total(name)
        for row in self.numbered:
            self.fields[f"total-{row}"] = _total(_("Total"))
            self.fields[f"name-{row}"] = forms.CharField(
                label=_("Name") if self.unlisted else _("New name"),
                max_length=LONGEST_NAME,
                required=False,
                widget=forms.TextInput({"list": "unlisted"} if self.unlisted else {}),
            )

    def known_rows(self) -> list[BoundField]:
        return [self[f"total-{row}"] for row in self.known]

    def new_rows(self) -> list[tuple[BoundField, BoundField]]:
        return [(self[f"name-{row}"], self[f"total-{row}"]) for row in self.numbered]

    def first_rows(self) -> list[tuple[BoundField, BoundField]]:
        rows = self.new_rows()
        used = (count for count, (name, total) in enumerate(rows, 1) if name.data or total.data)
        return rows[: max([NEW_NAMES, *used])]

    def more_rows(self) -> list[tuple[BoundField, BoundField]]:
        return self.new_rows()[len(self.first_rows()) :]

    def team_rows(self) -> list[BoundField]:
        return [field for field in self if field.name.startswith("team-")]

    def clean(self) -> None:
        totals = [*self.known_rows(), *(total for _name, total in self.new_rows())]
        if sum(bool(total.data) for total in totals) < 2:
            self.add_error(None, _("Give the totals of at least two players."))
        if self._orphans:
            self.add_error(None, _("A player was merged or deleted meanwhile. Name them below."))
        for name, total in self.new_rows():
            if bool(name.data and name.data.strip()) != bool(total.data):
                self.add_error(total.name, _("Give both a name and a total, or neither."))

    def totals(self) -> dict[str, int]:
        scores = list(self._scores())
        names = read_players([score.name for score in scores])
        return {name: score.total for name, score in zip(names, scores, strict=True)}

    def teams(self) -> Seats:
        """Return who were partners. If the totals don't tell, refuse until the form does."""
        scores = list(self._scores())
        if (told := teams_by_totals(self.league, [score.total for score in scores])) is not None:
            return told
        teams: dict[object, list[int]] = {}
        for seat, score in enumerate(scores):
            name = f"team-{score.row}"
            self.fields[name] = forms.ChoiceField(label=score.name, choices=_TEAMS)
            team = self.data.get(name)
            teams.setdefault(seat if team == "alone" else team, []).append(seat)
        if None in teams:
            raise InvalidError(
                str(_("These totals don't show who were partners. Choose the teams."))
            )
        if any(len({scores[seat].total for seat in team}) > 1 for team in teams.values()):
            raise InvalidError(str(_("Partners share one total. Check the totals and the teams.")))
        return list(teams.values()) if len(teams) < len(scores) else []

    def _scores(self) -> Iterator[_Score]:
        data = self.cleaned_data
        for row in (*self.known, *self.numbered):
            if (total := data[f"total-{row}"]) is not None:
                yield _Score(row, self.known.get(row) or data[f"name-{row}"], total)

    def _has_total(self, name: str) -> bool:
        return name.startswith("total-") and bool(self.data[name])

    def _rehouse_orphans(self) -> None:
        """Move each total whose player is gone into a blank row, to be given a name."""
        typed = {name.partition("-")[2] for name, value in self.data.items() if value}
        blank = (row for row in self.numbered if row not in typed)
        moved = zip(self._orphans, blank, strict=False)
        self.data = dict(self.data.items()) | {
            f"total-{new}": self.data[f"total-{old}"] for old, new in moved
        }


def _total(label: Any) -> forms.IntegerField:
    return forms.IntegerField(
        label=label, required=False, min_value=-MOST_POINTS, max_value=MOST_POINTS
    )
