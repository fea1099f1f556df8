"""The chances of winning as pages show them. Each process works a hand's out once."""

import hashlib
import json
from dataclasses import dataclass

from django.core.cache.backends.locmem import LocMemCache
from django.utils.translation import gettext as _

from scorekeeper.games.models import Game
from scorekeeper.rules.names import short_names
from scorekeeper.rules.phrases import listed
from scorekeeper.rules.sheet import Sheet
from scorekeeper.rules.snapshot import to_snapshot
from scorekeeper.rules.story.chances import Outlook, as_dealt, outlook

MOST_SHOWN = 4
_NAME_ROOM = 16
_worked_out = LocMemCache("chances", {"TIMEOUT": None, "OPTIONS": {"MAX_ENTRIES": 5000}})


@dataclass(frozen=True)
class Chance:
    names: str
    share: float
    is_sure: bool

    @property
    def words(self) -> str:
        """Rounding never writes anyone off, or declares a winner."""
        percent = round(100 * self.share)
        if percent == 0:
            return _("under %(percent)d%%") % {"percent": 1}
        if percent == 100 and not self.is_sure:
            return _("over %(percent)d%%") % {"percent": 99}
        return _("%(percent)d%%") % {"percent": percent}


@dataclass(frozen=True)
class Chances:
    """The `likeliest` are best first. `rest` is what all the others have between them."""

    likeliest: list[Chance]
    rest: Chance | None
    needs: list[str]


def outlook_of(sheet: Sheet) -> Outlook | None:
    stands = json.dumps([sheet.rules.to_json(), to_snapshot(as_dealt(sheet))])
    key = hashlib.sha256(stands.encode()).hexdigest()
    return _worked_out.get_or_set(key, lambda: outlook(sheet))


def chances_of(game: Game) -> Chances | None:
    sheet = game.sheet
    if not (game.shows_chances and sheet.current and sheet.has_scores):
        return None
    if (found := outlook_of(sheet)) is None:
        return None
    names = short_names(sheet.names, _NAME_ROOM)
    teams: dict[tuple[int, ...], list[int]] = {}
    for seat in sheet.circle:
        if found.chances[seat]:
            teams.setdefault(sheet.rules.team_of(seat), []).append(seat)
    alive = [
        Chance(
            listed([names[seat] for seat in seats]),
            sum(found.chances[seat] for seat in seats),
            is_sure=len(teams) == 1,
        )
        for seats in teams.values()
    ]
    alive.sort(key=lambda chance: -round(chance.share, 9))
    shown = len(alive) if len(alive) <= MOST_SHOWN else MOST_SHOWN - 1
    others = sum(chance.share for chance in alive[shown:])
    rest = Chance(_("the others"), others, is_sure=False) if others else None
    return Chances(alive[:shown], rest, [need.sentence(names) for need in found.needs])
