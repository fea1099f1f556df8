"""Who is here. A side is one player or, in a team game, a pair."""

from collections.abc import Iterable, Sequence
from itertools import chain
from uuid import UUID

from django.utils.translation import gettext as _

from scorekeeper.leagues.limits import check_room_for_players
from scorekeeper.leagues.models import League, MergedPlayer, Player
from scorekeeper.rules.errors import InvalidError
from scorekeeper.rules.names import check_distinct, name_key, read_name

from .models import MOST_PLAYERS, Night

Side = tuple[Player, ...]
Names = Sequence[Sequence[str]]


def sides_here(night: Night) -> list[Side]:
    return sides_by_ids(night.league_id, night.here)


def sides_by_ids(league_id: UUID, stored_sides: Sequence[Sequence[str]]) -> list[Side]:
    """Follow players who have been merged, and leave out those who were deleted."""
    ids = list(chain(*stored_sides))
    players = {str(one.pk): one for one in Player.objects.filter(league=league_id, pk__in=ids)}
    if gone := [one for one in ids if one not in players]:
        merged = MergedPlayer.objects.filter(into__league=league_id, pk__in=gone)
        players |= {str(one.pk): one.into for one in merged.select_related("into")}
    sides, seen = [], set[Player]()
    for stored in stored_sides:
        known = dict.fromkeys(players[one] for one in stored if one in players)
        if side := tuple(player for player in known if player not in seen):
            sides.append(side)
            seen.update(side)
    return sides


def names_of(sides: Iterable[Side]) -> list[list[str]]:
    return [[player.name for player in side] for side in sides]


def read_names(given: object) -> list[str]:
    if not isinstance(given, list):
        raise InvalidError(_("Give the players as a list of names."), field="players")
    if len(given) > MOST_PLAYERS:
        problem = _("A night can have at most %(most)d players. Hold two nights side by side.")
        raise InvalidError(problem % {"most": MOST_PLAYERS}, field="players")
    names = [read_name(name, "players") for name in given]
    check_distinct(names, "players")
    return names


def paired(names: Sequence[str], pairs: Names = ()) -> list[list[str]]:
    """Keep those of `pairs` that are both named, and pair the others in their order."""
    left = {name_key(name): name for name in names}
    kept = [
        [left.pop(name_key(name)) for name in pair]
        for pair in pairs
        if len(pair) == 2 and all(name_key(name) in left for name in pair)
    ]
    rest = list(left.values())
    return kept + [rest[first : first + 2] for first in range(0, len(rest), 2)]


def check_sides(sides: Names, *, in_pairs: bool) -> None:
    for side in sides:
        if in_pairs and len(side) != 2:
            problem = _("This is a team game, and %(name)s needs one partner.")
            raise InvalidError(problem % {"name": side[0]}, field="players")
    if len(sides) < 2:
        problem = _("A night needs two players or more, or two pairs in a team game.")
        raise InvalidError(problem, field="players")


def check_in(league: League, sides: Names) -> list[list[str]]:
    """Return sides as a night stores them. A new name becomes a player of the league."""
    names = {name_key(name): name for name in read_names(list(chain(*sides)))}
    check_room_for_players(league, names.values())
    known = league.players.filter(key__in=names)
    new = names.keys() - set(known.values_list("key", flat=True))
    Player.objects.bulk_create(
        [Player(league=league, key=key, name=names[key]) for key in new], ignore_conflicts=True
    )
    ids = dict(known.values_list("key", "pk"))
    return [[str(ids[name_key(read_name(name, "players"))]) for name in side] for side in sides]
