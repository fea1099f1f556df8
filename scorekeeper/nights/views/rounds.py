"""The page that a night is run from, and what it does to rounds and tables."""

from functools import partial
from itertools import chain
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from scorekeeper.common.once import form_key, once
from scorekeeper.games.models import Game
from scorekeeper.leagues.forms import posted, refusals_on
from scorekeeper.leagues.models import Membership, Role
from scorekeeper.nights import seating, wording
from scorekeeper.nights.access import night_page
from scorekeeper.nights.attendance import names_of, sides_here
from scorekeeper.nights.drawing import Wish
from scorekeeper.nights.forms import SeatForm, SwapForm
from scorekeeper.nights.leaderboard import leaderboard
from scorekeeper.nights.models import Night, Seating
from scorekeeper.nights.progress import places, tables_of
from scorekeeper.nights.round_rules import sizes_for
from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.limits import MOST_PLAYERS
from scorekeeper.sharing.pages import Drawn, follow


@night_page(Role.VIEWER)
def tables(request: HttpRequest, night: Night, member: Membership) -> HttpResponse:
    context = {"member": member, "tab": "tables", **_state(night, runs=member.may_score)}
    return render(request, "nights/tables.html", context)


@night_page(Role.VIEWER)
def events(request: HttpRequest, night: Night, member: Membership) -> HttpResponse:
    key = f"{night.pk} {Role.SCORER if member.may_score else Role.VIEWER}"
    return follow(draw_tables, league_id=night.league_id, holder=member.user_id, key=key)


def draw_tables(league_id: UUID, key: str) -> Drawn | None:
    night_id, role = key.split()
    if (night := Night.objects.filter(league=league_id, pk=night_id).first()) is None:
        return None
    html = render_to_string("nights/tables.html#live", _state(night, runs=int(role) >= Role.SCORER))
    members = Membership.objects.filter(league=league_id, role__gte=role)
    return Drawn(html, list(members.values_list("user", flat=True)))


def _state(night: Night, *, runs: bool) -> dict[str, Any]:
    playing, sides = tables_of(night, night.seated), sides_here(night)
    width, here = max(map(len, sides), default=1), sum(map(len, sides))
    unbegun = [table for table in playing if not table.progress.has_begun]
    may_seat = runs and not night.ended_at
    may_redraw = may_seat and bool(playing) and unbegun == playing
    sizes = sizes_for(len(sides), night.table_size, night.rules) if sides else []
    final = playing[0] if may_redraw and playing[0].is_final else None
    finalists = len(final.progress.seats) if final else night.table_size
    everyone, ticked = places(night, playing), set(chain(*names_of(sides)))
    return {
        "night": night,
        "runs": runs,
        "here": here,
        "headline": wording.headline(night, leaderboard(night) if night.is_over else []),
        "tables": playing,
        "watching": [place.name for place in everyone if place.table is None],
        "unticked": [place.name for place in everyone if place.name not in ticked],
        "sizes": [size * width for size in sizes],
        "next_round": night.seated + 1 if may_seat and night.seated < night.rounds else None,
        "may_redraw": may_redraw,
        "may_swap": may_seat and bool(unbegun),
        "may_hold_final": night.seated > may_redraw,
        "seatings": Seating,
        # Drawing a final again gives a final, unless the organiser chooses otherwise.
        "how": SeatForm.FINAL if final else night.seating,
        "finalists": finalists,
        "others_watch": final and len(playing) == 1 and here - finalists >= 2 * width,
        "final_sizes": range(2 * width, min(here, MOST_PLAYERS) + 1, width),
        "earlier": range(1, night.seated),
    }


@require_POST
@night_page(Role.SCORER)
def seat(request: HttpRequest, night: Night, member: Membership) -> HttpResponse:
    form = SeatForm(request.POST)
    given = form.cleaned_data if form.is_valid() else {}
    number, again = given.get("number") or given.get("again"), bool(given.get("again"))
    # Sent twice, or from a page that shows an older draw.
    if not number or (given["seed"] != night.seed if again else number <= night.seated):
        return redirect(night)
    wish = Wish(seating=given["how"] or None)
    if given["how"] == SeatForm.FINAL:
        wish = Wish(top=given["top"] or night.table_size, watch=given["watch"], is_last=True)
    try:
        seating.seat_round(night=night, number=number, wish=wish, again=again)
    except RuleError as error:
        messages.error(request, error.detail)
    return redirect(night)


@require_POST
@night_page(Role.SCORER)
def take_back(request: HttpRequest, night: Night, member: Membership) -> HttpResponse:
    try:
        if request.POST.get("seed") == str(night.seed):
            seating.take_back_round(night=night, number=night.seated)
    except RuleError as error:
        messages.error(request, error.detail)
    return redirect(night)


@night_page(Role.SCORER)
def swap(request: HttpRequest, night: Night, member: Membership) -> HttpResponse:
    at_table = _("%(name)s, table %(table)d")
    everyone = places(night, tables_of(night, night.seated))
    choices = [(one.name, at_table % one._asdict() if one.table else one.name) for one in everyone]
    form = SwapForm(choices, posted(request))
    if form.is_valid():
        with refusals_on(form):
            names = list(form.cleaned_data.values())
            make = partial(seating.swap_players, night=night, number=night.seated, names=names)
            return redirect(once(form_key(request), Night.objects.all(), make))
    context = {"title": _("Swap two players"), "button": _("Swap them")}
    return render(request, "nights/form.html", {"night": night, "form": form, **context})


@night_page(Role.VIEWER)
def earlier(request: HttpRequest, night: Night, member: Membership, number: int) -> HttpResponse:
    if not 1 <= number <= night.rounds:
        raise Http404
    games = Game.objects.filter(night_table__night=night, night_table__round=number)
    context = {"night": night, "number": number, "games": games.order_by("night_table__number")}
    return render(request, "nights/round.html", context | {"league": night.league})


@night_page(Role.SCORER)
def table(request: HttpRequest, night: Night, member: Membership, number: int) -> HttpResponse:
    link = get_object_or_404(night.links, number=number)
    latest = night.tables.filter(round=night.seated, number=number).select_related("game").first()
    context = {"night": night, "league": night.league, "link": link, "game": latest and latest.game}
    return render(request, "nights/table.html", context)
