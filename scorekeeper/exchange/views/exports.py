from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from scorekeeper.exchange import downloads
from scorekeeper.games.access import Access, game_page
from scorekeeper.leagues.access import league_page
from scorekeeper.leagues.models import Membership, Role


@league_page(Role.VIEWER)
def exports(request: HttpRequest, member: Membership) -> HttpResponse:
    context = {"league": member.league, "seasons": [None, *member.league.seasons.all()]}
    return render(request, "exchange/exports.html", context)


@game_page(Role.VIEWER)
def game(request: HttpRequest, access: Access, ending: str) -> HttpResponse:
    return downloads.game_file(access.game, ending)


@league_page(Role.VIEWER)
def league(request: HttpRequest, member: Membership, ending: str) -> HttpResponse:
    return downloads.league_file(member.league, ending)


@league_page(Role.VIEWER)
def standings(request: HttpRequest, member: Membership, ending: str) -> HttpResponse:
    return downloads.standings_file(member.league, request.GET.get("season"), ending)


@league_page(Role.VIEWER)
def archive(request: HttpRequest, member: Membership) -> HttpResponse:
    return downloads.archive_file(member.league)
