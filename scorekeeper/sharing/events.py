"""What a stream carries. These functions use the database, so they run off the event loop."""

import json
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db import connection
from django.template.loader import render_to_string
from django.utils import timezone, translation
from django.utils.module_loading import import_string

from scorekeeper.games.display.plain_pad import balance, seat_rows
from scorekeeper.games.models import Game

from .patches import patch
from .tickets import Ticket

PAGE_VIEWS = ("watch", "screen")
PAD_VIEW = "pad"
# What an event holds, and in which language.
Flavour = tuple[str, str]

# These run for every tap, and the ORM would take longer to write them than all else to read them.
_GAMES = "SELECT * FROM games_game WHERE id IN ({0})"
_HOLDERS = """
    SELECT game_id, id, NULL FROM games_link WHERE game_id IN ({0})
    UNION ALL
    SELECT game.id, NULL, user_id FROM games_game game JOIN leagues_membership USING (league_id)
    WHERE game.id IN ({0})
"""


@dataclass(frozen=True)
class Reading:
    game: Game
    holders: set[str]


@dataclass(frozen=True)
class Patch:
    """`event` does for the whole one, on a stream that has just sent the one it `follows`."""

    follows: bytes
    event: bytes


@dataclass(frozen=True)
class Update:
    stamp: datetime
    holders: set[str]
    events: dict[Flavour, bytes]
    patches: dict[Flavour, Patch] = field(default_factory=dict)


def stamps(game_ids: Collection[str]) -> dict[str, datetime]:
    rows = Game.objects.filter(pk__in=game_ids).order_by().values_list("pk", "changed_at")
    return {str(pk): stamp for pk, stamp in rows}


def read(game_ids: Collection[str]) -> dict[str, Reading]:
    """Read games, and who may still listen to each. One that is gone is left out."""
    ids = [UUID(one).hex for one in game_ids]
    marks = ", ".join(["%s"] * len(ids)) or "NULL"
    games = Game.objects.raw(_GAMES.format(marks), ids)
    readings = {str(game.pk): Reading(game, set()) for game in games}
    with connection.cursor() as cursor:
        cursor.execute(_HOLDERS.format(marks), ids * 2)
        for game_id, link_id, user_id in cursor.fetchall():
            if reading := readings.get(_as_text(game_id)):
                reading.holders.add(_as_text(link_id) if link_id else str(user_id))
    return readings


def _as_text(stored: UUID | str) -> str:
    """SQLite keeps an id without its dashes."""
    return str(UUID(str(stored)))


def update(reading: Reading, flavours: Collection[Flavour], known: Update | None) -> Update:
    """Render each flavour once."""
    game = reading.game
    if known and known.stamp == game.changed_at and known.events.keys() >= set(flavours):
        return replace(known, holders=reading.holders)
    events = {flavour: _event(game, *flavour) for flavour in flavours}
    return Update(game.changed_at, reading.holders, events, _patches(known, events))


def draw_page(ticket: Ticket, flavours: Collection[Flavour], known: Update | None) -> Update | None:
    """Draw a page that follows a league, once for each language."""
    events, holders = {}, set[str]()
    for view, language in flavours:
        with translation.override(language):
            drawn = import_string(view)(UUID(ticket.league_id), ticket.key)
        if drawn is None:
            return None
        events[view, language] = _encoded(json.dumps({"html": " ".join(drawn.html.split())}), 0)
        holders = set(map(str, drawn.holders))
    return Update(timezone.now(), holders, events, _patches(known, events))


def disconnect() -> None:
    """Have this thread connect afresh. Testing its connection beforehand would cost every tap."""
    connection.close()


def watch_context(game: Game) -> dict[str, Any]:
    sheet = game.sheet
    context = {"game": game, "sheet": sheet, "hand": sheet.current}
    if (hand := sheet.current) and (turn := sheet.turn):
        context["sizes"] = [one.cards for one in sheet.hands]
        context["rows"] = seat_rows(sheet, hand, turn.seat)
        context["balance"] = balance(hand)
    return context


def _event(game: Game, view: str, language: str) -> bytes:
    data: dict[str, object] = {"version": game.version, "status": game.status}
    if view == PAD_VIEW:
        # A new name leaves the version as it is, and a pad must follow that too.
        data["stamp"] = game.stamp
    if view in PAGE_VIEWS:
        with translation.override(language):
            html = render_to_string(f"sharing/{view}.html#live", watch_context(game))
        data["html"] = " ".join(html.split())
    return _encoded(json.dumps(data), game.version)


def _encoded(data: str, version: int) -> bytes:
    return f"id: {version}\ndata: {data}\n\n".encode()


def _patches(known: Update | None, events: dict[Flavour, bytes]) -> dict[Flavour, Patch]:
    """JSON is written in ASCII, so Python and a browser count its letters alike."""
    patches = {}
    for flavour, event in events.items():
        if known and (before := known.events.get(flavour)) and before != event:
            _, old = before.decode().rstrip().split("data: ", 1)
            head, new = event.decode().rstrip().split("data: ", 1)
            shorter = min(new, patch(old, new), key=len)
            patches[flavour] = Patch(before, f"{head}data: {shorter}\n\n".encode())
    return patches
