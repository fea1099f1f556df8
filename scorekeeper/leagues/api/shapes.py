"""The JSON of leagues: how the schema describes each thing, and how it is written."""

from typing import Any

from scorekeeper.api.schema import (
    DATE,
    FLAG,
    ID,
    TEXT,
    WHOLE,
    Schema,
    choice,
    described,
    fields,
    list_of,
    or_null,
    shape,
)
from scorekeeper.leagues.lifecycle import SETTINGS
from scorekeeper.leagues.models import Invite, Membership, Player, Ranking, Role, Season

ROLES = {role.name.lower(): role for role in Role}

_SETTINGS: dict[str, Schema] = {
    "name": TEXT,
    "time_zone": described(TEXT, "Such as Europe/London. Default UTC."),
    "house_rules": described({"type": "object"}, "A preset and changes to it: see Rules."),
    "ranking": choice(Ranking.values),
    "place_points": described(list_of(WHOLE), "From first place down, when ranking by places."),
    "minimum_games": described(WHOLE, "Games needed for a place."),
    "best_games": described(or_null(WHOLE), "Only this many of each player's games count."),
}
NEW_LEAGUE = shape("NewLeague", fields(optional=_SETTINGS.keys() - {"name"}, **_SETTINGS))
LEAGUE_CHANGES = shape("LeagueChanges", fields(optional=_SETTINGS, **_SETTINGS))
LEAGUE = shape(
    "League",
    fields(
        id=ID,
        url=TEXT,
        **_SETTINGS,
        role=described(choice(ROLES), "Yours."),
        private=described(FLAG, "True for the league that holds your casual games."),
        demo=FLAG,
        public_url=or_null(TEXT),
    ),
)

_SEASON: dict[str, Schema] = {"name": TEXT, "starts": DATE, "ends": DATE}
NEW_SEASON = shape("NewSeason", fields(**_SEASON))
SEASON = shape("Season", fields(id=ID, **_SEASON, closed=FLAG))
ROLE = shape("RoleChoice", fields(role=choice(ROLES)))
MEMBER = shape("Member", fields(id=ID, name=TEXT, role=choice(ROLES)))
INVITE = shape("Invite", fields(id=ID, role=choice(ROLES), url=TEXT, token=TEXT))
PLAYER = shape(
    "Player",
    fields(
        id=ID,
        name=TEXT,
        guest=described(FLAG, "Plays without entering the standings."),
        retired=described(FLAG, "No longer offered for new games."),
        claimed_by=described(or_null(ID), "A member."),
    ),
)


def league_json(member: Membership) -> dict[str, Any]:
    league = member.league
    return {name: getattr(league, name) for name in SETTINGS} | {
        "id": league.id,
        "url": league.get_absolute_url(),
        "name": str(league),
        "role": _role(member.role),
        "private": league.is_private,
        "demo": league.is_demo,
        "public_url": league.public_url,
    }


def season_json(season: Season) -> dict[str, Any]:
    return {name: getattr(season, name) for name in ("id", *_SEASON, "closed")}


def member_json(member: Membership) -> dict[str, Any]:
    return {"id": member.id, "name": member.user.display_name, "role": _role(member.role)}


def invite_json(invite: Invite) -> dict[str, Any]:
    url = invite.get_absolute_url()
    return {"id": invite.id, "role": _role(invite.role), "url": url, "token": invite.token}


def player_json(player: Player) -> dict[str, Any]:
    plain = {name: getattr(player, name) for name in ("id", "name", "guest", "retired")}
    return plain | {"claimed_by": player.claimed_by_id}


def _role(role: int) -> str:
    return Role(role).name.lower()
