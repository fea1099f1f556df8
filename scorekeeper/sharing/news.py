"""Finds out what any process has changed. Both ways run for good, in a thread of their own."""

import json
import logging
import time
from collections.abc import Callable, Collection
from typing import Any
from uuid import UUID

from django.db import connection
from django.db.models import Count, Max

from scorekeeper.leagues.models import League

POLL_SECONDS = 0.25
RETRY_SECONDS = 1
# The triggers of migration 0002 send the ids of games and leagues here.
_CHANNEL = "scorekeeper"
# A connection that only listens wouldn't notice by itself that the other end has gone.
_KEEP_ALIVE = {"keepalives_idle": 10, "keepalives_interval": 5, "keepalives_count": 3}
# All in one row: Python's driver gives up the interpreter for each row, and queues for it again.
_GAME_STAMPS = """
    SELECT json_group_object(watched.key, game.changed_at)
    FROM json_each(%s) watched LEFT JOIN games_game game ON game.id = watched.value
"""

logger = logging.getLogger(__name__)
# Takes the ids of games and leagues that may have changed.
Tell = Callable[[Collection[str]], object]
Watched = Callable[[], tuple[list[str], list[str]]]


def gather(watched: Watched, tell: Tell) -> None:
    """`watched` returns the ids of the games, and of the leagues, that anyone follows."""
    while True:
        try:
            (_listen if is_pushed() else _poll)(watched, tell)
        except Exception as error:  # noqa: BLE001
            logger.warning("Live updates lost the database, and will catch up: %s", error)
            connection.close()
            time.sleep(RETRY_SECONDS)


def is_pushed() -> bool:
    return connection.vendor == "postgresql"


def _listen(watched: Watched, tell: Tell) -> None:
    django: Any = connection
    options = _KEEP_ALIVE | django.get_connection_params()
    with django.Database.connect(**options, autocommit=True) as database:
        database.execute(f"LISTEN {_CHANNEL}")
        # Nothing was kept for us while we weren't listening.
        games, leagues = watched()
        tell(games + leagues)
        for notification in database.notifies():
            tell(notification.payload.split())


def _poll(watched: Watched, tell: Tell) -> None:
    known: dict[str, object] = {}
    while True:
        games, leagues = watched()
        stamps = _game_stamps(games) | {league: _league_stamp(league) for league in leagues}
        if changed := [one for one in stamps if one not in known or stamps[one] != known[one]]:
            tell(changed)
        known = stamps
        time.sleep(POLL_SECONDS)


def _game_stamps(game_ids: list[str]) -> dict[str, object]:
    with connection.cursor() as cursor:
        cursor.execute(_GAME_STAMPS, [json.dumps({one: one.replace("-", "") for one in game_ids})])
        return dict(json.loads(cursor.fetchone()[0]))


def _league_stamp(league_id: str) -> object:
    league = League.objects.filter(pk=UUID(league_id)).order_by()
    marks = league.values_list("state", "redraw__stamp")
    return list(marks.annotate(Max("games__changed_at"), Count("games")))
