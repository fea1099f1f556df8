"""A league's nights in its archive. A table names its game by its place among the games there."""

from collections.abc import Mapping, Sequence
from typing import Any
from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext as _

from scorekeeper.games.lifecycle import ZONES_APART
from scorekeeper.games.models import Game, Status
from scorekeeper.leagues.lifecycle import SETTINGS
from scorekeeper.leagues.models import League
from scorekeeper.rules import values

from .attendance import check_in, names_of, read_names, sides_here
from .lifecycle import lay_tables, read_choices
from .links import give_game_links
from .models import MOST_PLAYERS, Night, Screen, Table
from .round_rules import is_in_pairs

_MOST_TABLES = MOST_PLAYERS // 2
_CHOICES = ("name", "played_on", "table_size", "rounds", "rules", "seating", "ranking")


def nights_json(league: League, places: Mapping[UUID, int]) -> list[dict[str, Any]]:
    return [
        {name: getattr(night, name) for name in (*_CHOICES, "place_points")}
        | {
            "opened_at": night.created_at,
            "ended": night.ended_at is not None,
            "here": names_of(sides_here(night)),
            "tables": [
                {
                    "round": table.round,
                    "number": table.number,
                    "game": places[table.game_id],
                    "final": table.is_final,
                }
                for table in night.tables.all()
                if table.game_id in places
            ],
        }
        for night in league.nights.reverse().iterator()
    ]


def restore_night(league: League, value: object, games: Sequence[UUID]) -> None:
    """Check a night that anyone may have written, and store it with new links."""
    parts = (*_CHOICES, "place_points", "opened_at", "ended", "here", "tables")
    given = values.record(value, "nights", parts)
    choices = read_choices(league, given, days_ahead=ZONES_APART)
    sides = [
        read_names(values.items(side, "here", 1, 2 if is_in_pairs(choices["rules"]) else 1))
        for side in values.items(given.get("here"), "here", 0, MOST_PLAYERS)
    ]
    opened_at = values.moment(given.get("opened_at"), "opened_at")
    if not 1900 <= opened_at.year < 3000:
        raise values.refuse("opened_at", _("Check the year: give all four digits."))
    night = league.nights.create(
        **choices,
        place_points=SETTINGS["place_points"](given.get("place_points"), "place_points"),
        here=check_in(league, sides),
        created_at=opened_at,
        seated_at=opened_at,
        ended_at=timezone.now() if values.flag(given.get("ended"), "ended") else None,
    )
    listed = values.items(given.get("tables"), "tables", 0, _MOST_TABLES * night.rounds)
    tables = [_table(night, table, games) for table in listed]
    game_ids = {table.game_id for table in tables}
    distinct = min(len(game_ids), len({(table.round, table.number) for table in tables}))
    if distinct < len(tables) or Table.objects.filter(game__in=game_ids).exists():
        raise values.refuse("tables", _("Each table needs a number and a game of its own."))
    Table.objects.bulk_create(tables)
    playing = Game.objects.filter(pk__in=game_ids, status=Status.PLAYING)
    night.tables.exclude(game__in=playing).update(finished_at=timezone.now())
    give_game_links(game_ids)
    lay_tables(night, max((table.number for table in tables), default=0))
    Screen.objects.get_or_create(league=league)


def _table(night: Night, value: object, games: Sequence[UUID]) -> Table:
    given = values.record(value, "tables", ("round", "number", "game", "final"))
    return Table(
        night=night,
        round=values.whole(given.get("round"), "round", 1, night.rounds),
        number=values.whole(given.get("number"), "number", 1, _MOST_TABLES),
        game_id=games[values.whole(given.get("game"), "game", 0, len(games) - 1)],
        is_final=values.flag(given.get("final"), "final"),
    )
