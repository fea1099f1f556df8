"""A league's nights, and opening one."""

from functools import partial

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from scorekeeper.common.once import form_key, once
from scorekeeper.leagues.access import league_page
from scorekeeper.leagues.forms import posted, refusals_on
from scorekeeper.leagues.models import Membership, Role
from scorekeeper.nights.forms import OpenForm
from scorekeeper.nights.leaderboard import nights_won, winners_of
from scorekeeper.nights.lifecycle import open_night, read_choices
from scorekeeper.nights.round_rules import is_in_pairs
from scorekeeper.nights.wording import stage, who_won
from scorekeeper.standings.visits import season_called

NIGHTS_A_PAGE = 20


@league_page(Role.VIEWER, private=False)
def nights(request: HttpRequest, member: Membership) -> HttpResponse:
    league = member.league
    seasons = list(league.seasons.all())
    season = season_called(seasons, request.GET.get("season"))
    held = league.nights.within(season)
    won = winners_of(held)
    page = Paginator(held, NIGHTS_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "league": league,
        "member": member,
        "tab": "games",
        "seasons": seasons,
        "season": season,
        "page": page,
        "nights": [(one, who_won(won[one.pk]) if one.pk in won else stage(one)) for one in page],
        "won": nights_won(won),
    }
    return render(request, "nights/nights.html", context)


@league_page(Role.SCORER, private=False)
def new_night(request: HttpRequest, member: Membership) -> HttpResponse:
    league, form = member.league, OpenForm(member, posted(request))
    if form.is_valid():
        with refusals_on(form):
            choices = read_choices(league, form.choices())
            sides = form.sides_of(form.cleaned_data["here"], in_pairs=is_in_pairs(choices["rules"]))
            make = partial(open_night, league_id=league.pk, sides=sides, choices=choices)
            return redirect(once(form_key(request), league.nights.all(), make))
    return render(request, "nights/open.html", {"league": league, "form": form})
