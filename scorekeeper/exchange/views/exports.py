from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django_htmx.http import HttpResponseClientRefresh

from accounts.authentication import logged_in
from scorekeeper.exchange import downloads, preparing
from scorekeeper.exchange.models import State
from scorekeeper.games.access import Access, game_page
from scorekeeper.leagues.access import league_page
from scorekeeper.leagues.models import Membership, Role


@league_page(Role.VIEWER)
def exports(request: HttpRequest, member: Membership) -> HttpResponse:
    user, league = member.user, member.league
    if (ending := request.POST.get("ending", "")) in preparing.LEAGUE_ENDINGS:
        return redirect(preparing.prepare(user=user, league=league, ending=ending))
    context = {
        "league": league,
        "seasons": [None, *league.seasons.all()],
        "large": preparing.is_large(user, league),
        "prepared": preparing.exports_of(user).filter(league=league).order_by("-created_at"),
    }
    return render(request, "exchange/exports.html", context)


@never_cache
@login_required
def account(request: HttpRequest) -> HttpResponse:
    user = logged_in(request)
    if request.method == "POST":
        return redirect(preparing.prepare(user=user, league=None, ending="zip"))
    context = {"prepared": preparing.exports_of(user).filter(league=None)}
    return render(request, "exchange/export_account.html", context)


@never_cache
@login_required
def prepared(request: HttpRequest, export_id: UUID) -> HttpResponse:
    job = get_object_or_404(preparing.exports_of(logged_in(request)), pk=export_id)
    if "HX-Request" in request.headers and job.state != State.RUNNING:
        # Loaded afresh, the page hands its link to an iPhone's share sheet.
        return HttpResponseClientRefresh()
    return render(request, "exchange/prepared.html", {"job": job, "league": job.league})


@login_required
def prepared_file(request: HttpRequest, export_id: UUID) -> HttpResponse:
    job = get_object_or_404(preparing.exports_of(logged_in(request)), pk=export_id)
    return preparing.file_of(job) if job.state == State.DONE else redirect(job)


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
