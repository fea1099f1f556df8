"""What a table's link opens, with no account. static/nights/table.js is the other end."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string

from scorekeeper.common.addresses import secret_page
from scorekeeper.games.access import admit_to_table
from scorekeeper.games.models import Status
from scorekeeper.nights.links import live_links
from scorekeeper.nights.models import Night, TableLink
from scorekeeper.nights.progress import is_sitting_down, places, tables_of
from scorekeeper.nights.wording import who_goes_where
from scorekeeper.sharing.pages import Drawn, follow

from .results import result_of


@secret_page
def table_link(request: HttpRequest, token: str, *, stay: bool = False) -> HttpResponse:
    """Open the table's game if one is being played, and otherwise the night as it stands."""
    link = _link(token)
    night = link.night
    own = list(night.tables.filter(number=link.number))
    admit_to_table(request, link.pk, own[-1].game_id if own else None)
    playing = own[-1].game if own and own[-1].game.status == Status.PLAYING else None
    if playing and not stay:
        return redirect(playing)
    context = {"link": link, "own": own, "playing": playing, "latest": own[-1] if own else None}
    return render(request, "nights/between.html", context | between_rounds(night))


@secret_page
def events(request: HttpRequest, token: str) -> HttpResponse:
    link = _link(token)
    night = link.night
    return follow(draw_between, league_id=night.league_id, holder=link.pk, key=str(night.pk))


def draw_between(league_id: UUID, night_id: str) -> Drawn | None:
    """All of a night's tables share this drawing. Few bids change it, so few are sent on."""
    if (night := Night.objects.filter(league=league_id, pk=night_id).first()) is None:
        return None
    html = render_to_string("nights/parts/between.html", between_rounds(night))
    return Drawn(html, list(live_links().filter(night=night).values_list("pk", flat=True)))


def between_rounds(night: Night) -> dict[str, Any]:
    playing = tables_of(night, night.seated)
    greetings = who_goes_where(night, playing)
    tables = [(table, greetings.get(table.game_id, "")) for table in playing]
    everyone = places(night, playing) if is_sitting_down(night, playing) else ()
    return {"tables": tables, "places": everyone, **result_of(night)}


def _link(token: str) -> TableLink:
    return get_object_or_404(live_links().select_related("night"), token=token)
