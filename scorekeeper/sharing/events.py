"""What a stream carries. These functions use the database, so they run off the event loop."""

import json
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db import close_old_connections
from django.db.models import Count, Max
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.module_loading import import_string
from sse_starlette import ServerSentEvent

from scorekeeper.games.display.plain_pad import balance, seat_rows
from scorekeeper.games.models import Game
from scorekeeper.leagues.models import League

PAGE_VIEWS = ("watch", "screen")
PAD_VIEW = "pad"
# What an event holds, and in which language.
Flavour = tuple[str, str]


@dataclass(frozen=True)
class Reading:
    game: Game
    holders: set[str]


@dataclass(frozen=True)
class Update:
    stamp: datetime
    holders: set[str]
    events: dict[Flavour, bytes]


def stamps(game_ids: Collection[str]) -> dict[str, datetime]:
    close_old_connections()
    rows = Game.objects.filter(pk__in=game_ids).order_by().values_list("pk", "changed_at")
    return {str(pk): stamp for pk, stamp in rows}


def read(game_ids: Collection[str]) -> dict[str, Reading]:
    """Read games, and who may still listen to each. One that is gone is left out."""
    games = Game.objects.filter(pk__in=game_ids).order_by()
    readings = {str(game.pk): Reading(game, set()) for game in games}
    for holder_field in ("links", "league__memberships__user"):
        for pk, holder in games.values_list("pk", holder_field):
            if holder is not None and str(pk) in readings:
                readings[str(pk)].holders.add(str(holder))
    return readings


def update(reading: Reading, flavours: Collection[Flavour], known: Update | None) -> Update:
    """Render each flavour once."""
    game = reading.game
    kept = known.events if known and known.stamp == game.changed_at else {}
    events = {flavour: kept.get(flavour) or _event(game, *flavour) for flavour in flavours}
    return Update(game.changed_at, reading.holders, events)


def league_stamp(league_id: str) -> object:
    close_old_connections()
    league = League.objects.filter(pk=league_id).order_by().values_list("state", "redraw__stamp")
    return list(league.annotate(Max("games__changed_at"), Count("games")))


def draw_page(league_id: str, view: str, key: str, language: str) -> tuple[bytes, set[str]]:
    with translation.override(language):
        drawn = import_string(view)(UUID(league_id), key)
    if drawn is None:
        return b"", set()
    data = json.dumps({"html": " ".join(drawn.html.split())})
    return ServerSentEvent(data, id="0", sep="\n").encode(), set(map(str, drawn.holders))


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
    return ServerSentEvent(json.dumps(data), id=str(game.version), sep="\n").encode()
