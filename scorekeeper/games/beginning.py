"""Starts a game that a program or a phone describes. With an id, that can be sent many times."""

from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.db import IntegrityError
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from scorekeeper.leagues.access import membership_for, private_league
from scorekeeper.leagues.models import LONGEST_TITLE, League, Role
from scorekeeper.leagues.time_zones import time_zones
from scorekeeper.rules import values
from scorekeeper.rules.errors import ConflictError, Spot
from scorekeeper.rules.limits import MOST_PLAYERS
from scorekeeper.rules.names import name_key
from scorekeeper.rules.start import new_sheet, read_players

from .access import games_of
from .lifecycle import start_game
from .models import Game, UsedId

FIELDS = ("id", "players", "first_dealer", "rules", "league", "played_on", "began_at", "name")
_FROM_A_PHONE = (*FIELDS, "player_ids", "time_zone", "sent_at")
_LONGEST_WAIT = timedelta(days=366)


def begin_game(user: User, given: dict[str, Any]) -> tuple[Game, bool]:
    """Return the game, and whether it is new."""
    game_id = None if given.get("id") is None else values.uuid(given["id"], "id")
    if game_id and UsedId.objects.filter(pk=game_id).exists():
        return _begun(user, game_id), False
    league = league_in(user, given) or private_league(user)
    rules = given.get("rules", {})
    if isinstance(rules, dict) and "preset" not in rules:
        rules = league.house_rules | rules
    sheet = new_sheet(given.get("players"), rules, given.get("first_dealer", 0))
    labels = labels_in(given)
    if given.get("began_at") is not None:
        labels["began_at"] = began_at = _began_at(given)
        labels.setdefault("played_on", timezone.localdate(began_at, league.zone))
    try:
        return start_game(league=league, sheet=sheet, game_id=game_id, **labels), True
    except IntegrityError:
        # A second copy of the request got there first.
        if game_id is None:
            raise
        return _begun(user, game_id), False


def begin_from_phone(user: User, game_id: UUID, sent: object) -> None:
    """Begin a game that a phone has kept, perhaps for weeks."""
    given = values.record(sent, "begin", _FROM_A_PHONE) | {"id": str(game_id)}
    if not UsedId.objects.filter(pk=game_id).exists():
        league = league_in(user, given) or private_league(user)
        follow_clock(league, given.get("time_zone"))
        given |= {"players": _names_today(league, given), "began_at": _likely_time(given)}
    begin_game(user, given)


def follow_clock(league: League, zone: object) -> None:
    """Date casual games by the clock of the phone that starts them."""
    is_new = isinstance(zone, str) and zone != league.time_zone
    if league.is_private and is_new and zone in time_zones():
        league.time_zone = str(zone)
        League.objects.filter(pk=league.pk).update(time_zone=zone)


def league_in(user: User, given: dict[str, Any]) -> League | None:
    if given.get("league") is None:
        return None
    return membership_for(user, values.uuid(given["league"], "league"), Role.SCORER).league


def labels_in(given: dict[str, Any]) -> dict[str, Any]:
    labels: dict[str, Any] = {}
    if given.get("name") is not None:
        labels["name"] = values.text(given["name"], "name", LONGEST_TITLE)
    if given.get("played_on") is not None:
        labels["played_on"] = values.day(given["played_on"], "played_on")
    return labels


def _begun(user: User, game_id: UUID) -> Game:
    if game := games_of(user).filter(pk=game_id).first():
        return game
    problem = _("A game that was deleted, or isn't yours, has this id. Give a new one.")
    raise ConflictError(problem, Spot("id"), str(game_id))


def _began_at(given: dict[str, Any]) -> datetime:
    began_at = values.moment(given["began_at"], "began_at")
    if began_at.year < 1900:
        raise values.refuse("began_at", _("Check the year: give all four digits."))
    return min(began_at, timezone.now())


def _likely_time(given: dict[str, Any]) -> str:
    """Trust a phone's clock if it can be right. If not, go by how long the game has waited."""
    began, sent = (values.moment(given.get(name), name) for name in ("began_at", "sent_at"))
    now = timezone.now()
    ages = (age for age in (now - began, sent - began) if timedelta() <= age < _LONGEST_WAIT)
    return (now - next(ages, timedelta())).isoformat()


def _names_today(league: League, given: dict[str, Any]) -> list[str]:
    """Follow the players that the phone knew, if they were renamed or merged since."""
    names = read_players(given.get("players"))
    ids = values.items(given.get("player_ids", []), "player_ids", 0, MOST_PLAYERS)
    for seat, one in enumerate(ids[: len(names)]):
        player_id = None if one is None else values.uuid(one, "player_ids")
        today = player_id and league.players.filter(Q(pk=player_id) | Q(merged=player_id)).first()
        if today and today.key not in map(name_key, names):
            names[seat] = today.name
    return names
