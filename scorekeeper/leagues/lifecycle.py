"""Starting, changing and deleting a league."""

from collections.abc import Callable, Mapping
from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _

from accounts.models import User
from scorekeeper.common.addresses import new_secret
from scorekeeper.common.locking import writing
from scorekeeper.rules import values
from scorekeeper.rules.errors import InvalidError
from scorekeeper.rules.limits import MOST_PLAYERS
from scorekeeper.rules.presets import DEFAULT_PRESET
from scorekeeper.rules.table_rules import read_rules_for_any_table

from . import bookkeeping
from .discarding import discard
from .limits import check_room_for_league
from .locking import locked_league
from .models import LONGEST_TITLE, League, Ranking, Role
from .signals import reckoning_changed
from .time_zones import time_zones

MOST_GAMES = 1000


def read_title(value: object, field: str) -> str:
    if not (title := values.text(value, field, LONGEST_TITLE)):
        raise InvalidError(_("Give it a name."), field=field)
    return title


def _read_zone(value: object, field: str) -> object:
    if value not in time_zones():
        raise values.refuse(field, _("Give a time zone such as Europe/London."))
    return value


def _read_house_rules(value: object, field: str) -> dict[str, Any]:
    """Rules are good enough here if some number of players can play them."""
    read_rules_for_any_table(value)
    given = value if isinstance(value, dict) else {}
    return {"preset": DEFAULT_PRESET} | {k: v for k, v in given.items() if v is not None}


def _read_place_points(value: object, field: str) -> list[int]:
    return [
        values.whole(one, field, -1000, 1000) for one in values.items(value, field, 1, MOST_PLAYERS)
    ]


SETTINGS: Mapping[str, Callable[[object, str], object]] = {
    "name": read_title,
    "time_zone": _read_zone,
    "house_rules": _read_house_rules,
    "ranking": lambda value, field: values.one_of(value, field, Ranking.values),
    "place_points": _read_place_points,
    "minimum_games": lambda value, field: values.whole(value, field, 0, MOST_GAMES),
    "best_games": lambda value, field: (
        None if value is None else values.whole(value, field, 1, 100)
    ),
}


def read_settings(given: object) -> dict[str, Any]:
    return {k: SETTINGS[k](v, k) for k, v in values.record(given, "league", SETTINGS).items()}


def start_league(*, owner: User, settings: object) -> League:
    fields = read_settings(settings)
    read_title(fields.get("name", ""), "name")
    with writing():
        check_room_for_league(owner)
        league = League.objects.create(**fields)
        league.memberships.create(user=owner, role=Role.OWNER)
    return league


def edit_league(*, league_id: UUID, settings: object) -> League:
    fields = read_settings(settings)
    with locked_league(league_id) as league:
        changed = {name for name, value in fields.items() if getattr(league, name) != value}
        for name in changed:
            setattr(league, name, fields[name])
        league.save()
        if changed & {"ranking", "place_points", "best_games"}:
            reckon_afresh(league)
    return league


def reckon_afresh(league: League) -> None:
    """Call this inside the transaction that changes how a league's games are added up."""
    bookkeeping.ledger.mark_stale(league.pk)
    reckoning_changed.send(League, league=league)


def set_public(*, league_id: UUID, public: bool) -> League:
    """Make or revoke the public link. One that is made again is a new one."""
    with locked_league(league_id) as league:
        league.public_token = (league.public_token or new_secret()) if public else None
        league.save(update_fields=["public_token"])
    return league


def delete_league(*, league_id: UUID) -> None:
    with locked_league(league_id) as league:
        clearing = discard(league)
    clearing.finish()
