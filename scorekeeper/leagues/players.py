"""A league's players. Renaming and merging touch their games, so those are in `games.players`."""

from collections.abc import Mapping
from uuid import UUID

from django.db.models import RestrictedError
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from scorekeeper.rules.errors import InvalidError
from scorekeeper.rules.names import name_key, read_name

from .limits import check_room_for_players
from .locking import locked_league
from .models import League, Membership, Nickname, Player


def player_named(league: League, name: str, *, guest: bool = False) -> Player:
    """Return the league's player of this name, whatever its case; a new name becomes a player."""
    if known := league.players.filter(key=name_key(name)).first():
        return known
    check_room_for_players(league, [name])
    defaults = {"name": name, "guest": guest}
    return league.players.get_or_create(key=name_key(name), defaults=defaults)[0]


def add_player(*, league_id: UUID, name: object, guest: bool = False) -> Player:
    with locked_league(league_id) as league:
        return player_named(league, free_name(league, name), guest=guest)


def delete_player(*, league_id: UUID, player_id: UUID) -> None:
    """Delete a player who has no games, such as one made by a typo."""
    with locked_league(league_id) as league:
        player = get_object_or_404(league.players, pk=player_id)
        try:
            player.delete()
        except RestrictedError:
            problem = _("%(name)s has games, so can't be deleted. Merge or retire them instead.")
            raise InvalidError(problem % {"name": player.name}) from None


def free_name(league: League, given: object, but: Player | None = None) -> str:
    """Return a name that no other player of the league has."""
    name = read_name(given, "name")
    if (taken := league.players.filter(key=name_key(name)).first()) and taken != but:
        problem = _("%(name)s is already a player. Add an initial, or merge the two.")
        raise InvalidError(problem % {"name": taken.name}, field="name")
    return name


def remember_names(league: League, meant: Mapping[str, Player]) -> None:
    """Keep who is meant by each key of a name, so that they are found after a rename or a merge."""
    Nickname.objects.bulk_create(
        [Nickname(league=league, key=key, player=player) for key, player in meant.items()],
        update_conflicts=True,
        unique_fields=["league", "key"],
        update_fields=["player"],
    )


def nicknames(league: League) -> dict[str, str]:
    """Return players' names by the key of a name that they went by, and that no player has."""
    former = league.nicknames.exclude(key__in=league.players.values("key"))
    return dict(former.order_by("key").values_list("key", "player__name"))


def claim_player(*, member: Membership, player_id: UUID, claimed: bool) -> Player:
    """Say that this player is the member, or isn't after all. An owner can release anyone's."""
    with locked_league(member.league_id) as league:
        player = get_object_or_404(league.players, pk=player_id)
        if player.claimed_by not in (None, member) and (claimed or not member.is_owner):
            raise InvalidError(_("Another member has claimed this player. Ask the league's owner."))
        if claimed:
            league.players.filter(claimed_by=member).update(claimed_by=None)
        player.claimed_by = member if claimed else None
        player.save()
    return player
