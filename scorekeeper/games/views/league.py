"""A league's pages that touch its games: players, house rules and results from paper."""

from functools import partial
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from scorekeeper.common.once import form_key, if_gone, once
from scorekeeper.games.access import Access, Author, game_page
from scorekeeper.games.forms.league import MergeForm, PlayerForm
from scorekeeper.games.forms.new_game import NewGame
from scorekeeper.games.forms.paper import PaperForm
from scorekeeper.games.forms.rules import RulesForm
from scorekeeper.games.lifecycle import edit_game
from scorekeeper.games.paper import add_paper_result
from scorekeeper.games.players import edit_player, merge_players
from scorekeeper.leagues.access import league_page
from scorekeeper.leagues.forms import posted, refusals_on
from scorekeeper.leagues.lifecycle import edit_league
from scorekeeper.leagues.models import Membership, Role
from scorekeeper.leagues.players import add_player, claim_player, delete_player
from scorekeeper.rules.errors import InvalidError


@league_page(Role.SCORER)
def new_player(request: HttpRequest, member: Membership) -> HttpResponse:
    form = PlayerForm(posted(request))
    del form.fields["retired"]
    if form.is_valid():
        with refusals_on(form):
            add = partial(add_player, league_id=member.league_id, **form.cleaned_data)
            once(form_key(request), member.league.players.all(), add)
            return redirect("players", member.league_id)
    context = {"league": member.league, "form": form, "title": _("Add a player")}
    return render(request, "leagues/form.html", context)


@league_page(Role.SCORER)
def change_player(request: HttpRequest, member: Membership, player_id: UUID) -> HttpResponse:
    league = member.league
    player = get_object_or_404(league.players, pk=player_id)
    form = PlayerForm(posted(request), initial=vars(player))
    if form.is_valid():
        with refusals_on(form):
            return redirect(
                edit_player(league_id=league.pk, player_id=player_id, **form.changes(request))
            )
    return render(
        request, "leagues/form.html", {"league": league, "form": form, "title": player.name}
    )


@if_gone("players", "league_id")
@require_POST
@league_page(Role.SCORER)
def drop_player(request: HttpRequest, member: Membership, player_id: UUID) -> HttpResponse:
    try:
        delete_player(league_id=member.league_id, player_id=player_id)
    except InvalidError as error:
        messages.error(request, error.detail)
        return redirect("player", member.league_id, player_id)
    messages.success(request, _("The player is deleted."))
    return redirect("players", member.league_id)


@if_gone("players", "league_id")
@league_page(Role.OWNER)
def merge(request: HttpRequest, member: Membership, player_id: UUID) -> HttpResponse:
    league = member.league
    player = get_object_or_404(league.players, pk=player_id)
    form = MergeForm(player, posted(request))
    if form.is_valid():
        with refusals_on(form):
            into_id = form.cleaned_data["into"].pk
            return redirect(
                merge_players(league_id=league.pk, player_id=player_id, into_id=into_id)
            )
    about = _("%(name)s's games go to the player that you choose. This can't be undone.")
    context = {"title": player.name, "about": about % {"name": player.name}, "button": _("Merge")}
    return render(request, "leagues/form.html", {"league": league, "form": form, **context})


@require_POST
@league_page(Role.VIEWER)
def claim(request: HttpRequest, member: Membership, player_id: UUID) -> HttpResponse:
    try:
        claim_player(member=member, player_id=player_id, claimed="release" not in request.POST)
    except InvalidError as error:
        messages.error(request, error.detail)
    return redirect("player", member.league_id, player_id)


@league_page(Role.OWNER, private=False)
def house_rules(request: HttpRequest, member: Membership) -> HttpResponse:
    league = member.league
    table = NewGame([], 0, RulesForm.showing(league.house_rules))
    if request.method == "POST":
        table = NewGame.submitted(request.POST)
        if "rules" in table.read_back():
            edit_league(league_id=league.pk, settings={"house_rules": table.table()["rules"]})
            messages.success(request, _("New games start from these rules."))
            return redirect("league-more", league.pk)
    context = {"league": league, "table": table, **table.read_back()}
    return render(request, "leagues/house_rules.html", context)


@league_page(Role.SCORER)
def paper(request: HttpRequest, member: Membership) -> HttpResponse:
    league = member.league
    form = PaperForm(league, posted(request))
    if form.is_valid():
        with refusals_on(form):
            add = partial(
                add_paper_result,
                league=league,
                played_on=form.cleaned_data["played_on"],
                totals=form.totals(),
                teams=form.teams(),
                author=Author(member.user),
            )
            return redirect(once(form_key(request), league.games.all(), add))
    return render(request, "leagues/paper.html", {"league": league, "form": form})


@require_POST
@game_page(Role.SCORER)
def count_game(request: HttpRequest, access: Access) -> HttpResponse:
    return redirect(edit_game(game_id=access.game.pk, counts_if_ended="count" in request.POST))
