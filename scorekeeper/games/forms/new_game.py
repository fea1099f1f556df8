"""Setting up a table: who plays, who deals, and the rules."""

from dataclasses import dataclass
from typing import Any, Self

from django.core.exceptions import BadRequest
from django.http import QueryDict
from django.utils.translation import gettext as _

from scorekeeper.rules.errors import InvalidError
from scorekeeper.rules.limits import FEWEST_PLAYERS, MOST_PLAYERS, USUAL_PLAYERS
from scorekeeper.rules.phrases import listed
from scorekeeper.rules.sheet import Sheet
from scorekeeper.rules.start import new_sheet, read_players
from scorekeeper.rules.table_rules import Rules, read_rules

from .rule_rows import RuleRows
from .rules import RulesForm


@dataclass
class NewGame:
    """`rows` are the name fields, blank ones too; `dealer` is the index of one of them."""

    rows: list[str]
    dealer: int
    form: RulesForm

    @classmethod
    def submitted(cls, data: QueryDict) -> Self:
        rows = data.getlist("player")[:MOST_PLAYERS]
        dealer = next((row for row in range(len(rows)) if str(row) == data.get("dealer")), 0)
        try:
            form = RulesForm.submitted(data)
        except (ValueError, RecursionError) as error:
            # Django's field lets through JSON that is well formed, but too long or deep to read.
            raise BadRequest("The field 'shown' can't be read.") from error
        return cls(rows, dealer, form)

    @property
    def names(self) -> list[str]:
        return [row for row in self.rows if row.strip()]

    @property
    def players(self) -> int:
        """How many to read the rules back for, even before their names are typed."""
        if len(self.names) >= FEWEST_PLAYERS:
            return len(self.names)
        seats = self.form.seats_in_teams
        return seats if FEWEST_PLAYERS <= seats <= MOST_PLAYERS else USUAL_PLAYERS

    @property
    def seated(self) -> list[str]:
        """The names to read the rules back with, once there are enough."""
        return self.names if len(self.names) == self.players else []

    def shown_rows(self, spare: int = 1) -> list[str]:
        filled = max((index + 1 for index, row in enumerate(self.rows) if row.strip()), default=0)
        count = min(max(filled + spare, USUAL_PLAYERS), MOST_PLAYERS)
        return (self.rows + [""] * count)[:count]

    def rules(self) -> Rules:
        return read_rules(self._changes(), self.players)

    def rules_to_keep(self) -> dict[str, Any]:
        """Return the preset and what was changed, for tables of any size."""
        kept = self.rules().changes(self.players)
        # With four players, the teams alone don't tell which seating was chosen.
        return kept | ({"teams": self._changes()["teams"]} if "teams" in kept else {})

    def read_back(self, *, stay_shut: bool = False) -> dict[str, Any]:
        """Return what games/rules/rows.html shows: the rules, or why they can't be played."""
        rows = RuleRows(self.form, self.players, self.seated, stays_shut=stay_shut)
        try:
            rows.rules = self.rules()
        except InvalidError as error:
            rows.problem = error
            return {"rule_rows": rows}
        return {"rule_rows": rows, "rules": rows.rules}

    def players_problem(self) -> str:
        try:
            read_players(self.names)
        except InvalidError as error:
            return error.detail
        return ""

    def table(self) -> dict[str, Any]:
        """Return the arguments of `new_sheet`, in a form that a session can hold."""
        dealer = sum(bool(row.strip()) for row in self.rows[: self.dealer])
        first_dealer = dealer if dealer < len(self.names) else 0
        return {"players": self.names, "rules": self._changes(), "first_dealer": first_dealer}

    def sheet(self) -> Sheet:
        return new_sheet(**self.table())

    def _changes(self) -> dict[str, Any]:
        form = self.form
        for name, errors in form.errors.items():
            problem = _("%(field)s: %(problem)s") % {
                "field": form.label_of(name),
                "problem": errors[0],
            }
            raise InvalidError(problem, field=name)
        if form.seats_in_teams:
            picked = {seat for team in form.picked_teams for seat in team}
            if left := [name for seat, name in enumerate(self.seated) if seat not in picked]:
                problem = _("Pick a team for %(names)s, or choose other teams or none.")
                raise InvalidError(problem % {"names": listed(left)}, field="teams")
        return form.changes()
