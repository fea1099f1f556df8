"""What a stream carries. These functions use the database, so they run off the event loop."""

import json
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db import close_old_connections
from django.template.loader import render_to_string
from django.utils import translation
from sse_starlette import ServerSentEvent

from scorekeeper.games.display.plain_pad import balance, seat_rows
from scorekeeper.games.models import Game

PAGE_VIEWS = ("watch", "screen")
# What an event holds, and in which language.
Flavour = tuple[str, str]


@dataclass(frozen=True)
class Update:
    stamp: datetime
    holders: set[str]
    events: dict[Flavour, bytes]


def stamps(game_ids: Collection[str]) -> dict[str, datetime]:
    close_old_connections()
    rows = Game.objects.filter(pk__in=game_ids).order_by().values_list("pk", "changed_at")
    return {str(pk): stamp for pk, stamp in rows}


def update(game_id: str, flavours: Collection[Flavour], known: Update | None) -> Update | None:
    """Render each flavour once, and say who may still listen. None if the game is gone."""
    game = Game.objects.filter(pk=game_id).first()
    if game is None:
        return None
    links = game.links.values_list("pk", flat=True)
    members = Game.objects.filter(pk=game_id).values_list("league__memberships__user", flat=True)
    kept = known.events if known and known.stamp == game.changed_at else {}
    events = {flavour: kept.get(flavour) or _event(game, *flavour) for flavour in flavours}
    return Update(game.changed_at, {str(holder) for holder in (*links, *members)}, events)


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
    if view in PAGE_VIEWS:
        with translation.override(language):
            html = render_to_string(f"sharing/{view}.html#live", watch_context(game))
        data["html"] = " ".join(html.split())
    return ServerSentEvent(json.dumps(data), id=str(game.version), sep="\n").encode()
