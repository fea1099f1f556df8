"""Starting a league, and the pages on which its owner sets it up."""

from functools import partial
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from accounts.authentication import logged_in
from scorekeeper.common.once import form_key, if_gone, once
from scorekeeper.leagues import lifecycle
from scorekeeper.leagues.access import league_page
from scorekeeper.leagues.forms import LeagueForm, RankingForm, SeasonForm, posted, refusals_on
from scorekeeper.leagues.models import League, Membership, Role
from scorekeeper.leagues.seasons import delete_season, save_season

from .asking import ask_first, is_sure

_PARTS = {
    "name": (LeagueForm, gettext_lazy("Name and time zone")),
    "ranking": (RankingForm, gettext_lazy("Ranking")),
}


@login_required
def new_league(request: HttpRequest) -> HttpResponse:
    form = LeagueForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            user = logged_in(request)
            start = partial(lifecycle.start_league, owner=user, settings=form.cleaned_data)
            own = League.objects.filter(memberships__user=user)
            return redirect(once(form_key(request), own, start))
    return render(request, "leagues/new_league.html", {"form": form})


@league_page(Role.VIEWER)
def more(request: HttpRequest, member: Membership) -> HttpResponse:
    return render(request, "leagues/more.html", {"member": member, "league": member.league})


@league_page(Role.OWNER)
def edit(request: HttpRequest, member: Membership, part: str) -> HttpResponse:
    form_class, title = _PARTS[part]
    form = form_class(posted(request), initial=vars(member.league))
    if form.is_valid():
        with refusals_on(form):
            return redirect(
                lifecycle.edit_league(league_id=member.league_id, settings=form.changes(request))
            )
    return render(
        request, "leagues/form.html", {"league": member.league, "form": form, "title": title}
    )


@if_gone("seasons", "league_id")
@league_page(Role.OWNER)
def seasons(
    request: HttpRequest, member: Membership, season_id: UUID | None = None
) -> HttpResponse:
    league = member.league
    season = get_object_or_404(league.seasons, pk=season_id) if season_id else None
    if season and "delete" in request.POST:
        if not is_sure(request):
            return ask_first(
                request,
                league,
                question=_("Delete the season %(name)s?") % {"name": season.name},
                about=_("Its table and its champion go. Its games stay."),
                button=_("Delete"),
                back=request.path,
            )
        delete_season(league_id=league.pk, season_id=season.pk)
        return redirect("seasons", league.pk)
    form = SeasonForm(
        posted(request), initial=vars(season) if season else {"starts": league.today()}
    )
    if form.is_valid():
        with refusals_on(form):
            save = partial(save_season, league_id=league.pk, season_id=season_id)
            if season:
                now = {name: getattr(season, name) for name in form.fields}
                save(**now | form.changes(request))
            else:
                once(form_key(request), league.seasons.all(), partial(save, **form.cleaned_data))
            return redirect("seasons", league.pk)
    return render(
        request, "leagues/seasons.html", {"league": league, "form": form, "season": season}
    )


@require_POST
@league_page(Role.OWNER, private=False)
def public_link(request: HttpRequest, member: Membership) -> HttpResponse:
    lifecycle.set_public(league_id=member.league_id, public="revoke" not in request.POST)
    return redirect("league-more", member.league_id)


@if_gone("home")
@league_page(Role.OWNER, private=False)
def delete(request: HttpRequest, member: Membership) -> HttpResponse:
    league = member.league
    if request.POST.get("name", "").strip().casefold() == league.name.casefold():
        lifecycle.delete_league(league_id=league.pk)
        messages.success(request, _("The league is deleted."))
        return redirect("home")
    if request.method == "POST":
        messages.error(request, _("Type the league's name exactly, to show that you mean it."))
    return render(request, "leagues/delete.html", {"league": league})
