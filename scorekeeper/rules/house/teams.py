"""Partners add up their bids and tricks. The engine scores sides: see `Rules.team_of`."""

from collections.abc import Sequence

from scorekeeper.rules.i18n import gettext as _
from scorekeeper.rules.phrases import listed

from .rule import Rule


class Teams(Rule):
    settings = ("teams",)
    is_foreseeable = False

    def sentences(self, names: Sequence[str]) -> list[str]:
        return [self.legend(names)]

    def legend(self, names: Sequence[str]) -> str:
        def called(seat: int) -> str:
            return names[seat] if names else _("Player %(number)d") % {"number": seat + 1}

        teams = [listed([called(seat) for seat in team]) for team in self.rules.teams or ()]
        sentence = _("Partners add up their bids and tricks, and score together: %(teams)s.")
        return sentence % {"teams": "; ".join(teams)} if teams else ""
