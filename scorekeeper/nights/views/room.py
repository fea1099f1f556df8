"""The room's screen: whichever night of a league was last opened or seated."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.template.loader import render_to_string

from scorekeeper.common.addresses import secret_page
from scorekeeper.leagues.models import League
from scorekeeper.nights.leaderboard import leaderboard
from scorekeeper.nights.models import Screen
from scorekeeper.nights.progress import is_sitting_down, places, tables_of
from scorekeeper.nights.wording import headline
from scorekeeper.rules.names import short_names
from scorekeeper.sharing.pages import Drawn, follow

# What fits on one page at 1920 by 1080, and how many of those in one column.
_NAMES, _NAMES_DOWN = 40, 12
_TABLES_DOWN = 10
# In letters, in a list of one column and of two.
_NAME_ROOMS = (24, 13)


@secret_page
def room(request: HttpRequest, token: str) -> HttpResponse:
    screen = get_object_or_404(_screens(), token=token)
    return render(request, "nights/room.html", {"screen": screen, **_shown(screen.league)})


@secret_page
def events(request: HttpRequest, token: str) -> HttpResponse:
    screen = get_object_or_404(_screens(), token=token)
    return follow(draw_room, league_id=screen.league_id, holder=screen.token)


def draw_room(league_id: UUID, key: str) -> Drawn | None:
    if (screen := _screens().filter(league=league_id).first()) is None:
        return None
    return Drawn(render_to_string("nights/room.html#live", _shown(screen.league)), [screen.token])


def _screens() -> QuerySet[Screen]:
    return Screen.objects.filter(league__state=League.State.OPEN).select_related("league")


def _shown(league: League) -> dict[str, Any]:
    if (night := league.nights.order_by("-seated_at").first()) is None:
        return {"league": league}
    playing, rows = tables_of(night, night.seated), leaderboard(night)
    sitting_down = is_sitting_down(night, playing)
    listed: Sequence[Any] = places(night, playing) if sitting_down else rows
    short = short_names([one.name for one in listed], _NAME_ROOMS[len(listed) > _NAMES_DOWN])
    # Where the names fit on one page, so do their tables.
    tables = _TABLES_DOWN * (2 if len(listed) <= _NAMES else 1)
    return {
        "night": night,
        "headline": headline(night, rows),
        "sitting_down": sitting_down,
        "names": _pages(list(zip(short, listed, strict=True)), _NAMES, _NAMES_DOWN, ("", None)),
        "tables": _pages(playing, tables, _TABLES_DOWN),
    }


def _pages(items: Sequence[Any], most: int, down: int, blank: object = None) -> tuple[Any, ...]:
    """Share items evenly among pages of one or two columns, all filled up to one height."""
    pages = -(-len(items) // most)
    across = 1 if len(items) <= pages * down else 2
    height = -(-len(items) // (pages * across or 1))
    filled = (*items, *[blank] * (pages * across * height - len(items)))
    columns = tuple(filled[number * height :][:height] for number in range(pages * across))
    return tuple(columns[page * across :][:across] for page in range(pages))
