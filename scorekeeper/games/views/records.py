"""Pages about a game as a whole: its history and rules, its labels, and deleting it."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.authentication import logged_in
from scorekeeper.common.once import if_gone
from scorekeeper.games.access import Access, game_page
from scorekeeper.games.forms.labels import LabelsForm
from scorekeeper.games.history import events
from scorekeeper.games.lifecycle import delete_game, edit_game
from scorekeeper.leagues.forms import posted, refusals_on
from scorekeeper.leagues.models import League, Role
from scorekeeper.rules.errors import InvalidError
from scorekeeper.rules.names import name_key


@game_page(Role.VIEWER, guests=True)
def history(request: HttpRequest, access: Access) -> HttpResponse:
    page = Paginator(events(access.game), 100).get_page(request.GET.get("page"))
    return render(
        request, "games/history.html", {"access": access, "game": access.game, "page": page}
    )


@game_page(Role.SCORER)
def rename(request: HttpRequest, access: Access) -> HttpResponse:
    form = LabelsForm(access.game, posted(request))
    if form.is_valid():
        with refusals_on(form):
            return redirect(edit_game(game_id=access.game.pk, **form.changes(request)))
    return render(request, "games/rename.html", {"game": access.game, "form": form})


@if_gone("home")
@game_page(Role.SCORER)
def delete(request: HttpRequest, access: Access) -> HttpResponse:
    if request.method != "POST":
        return render(request, "games/delete.html", {"game": access.game})
    delete_game(game_id=access.game.pk)
    messages.success(request, _("The game is deleted."))
    return redirect("home")


@game_page(Role.SCORER)
def move(request: HttpRequest, access: Access) -> HttpResponse:
    user = logged_in(request)
    members = user.memberships.filter(role__gte=Role.SCORER, league__private_to=None)
    leagues = {str(member.league_id): member.league for member in members.select_related("league")}
    if league := leagues.get(request.POST.get("league", "")):
        try:
            edit_game(game_id=access.game.pk, league=league)
        except InvalidError as error:
            messages.error(request, error.detail)
        else:
            return redirect("league-games", league.pk)
    choices = [(league, _new_to(league, access.game.sheet.names)) for league in leagues.values()]
    return render(request, "games/move.html", {"game": access.game, "choices": choices})


def _new_to(league: League, names: list[str]) -> list[str]:
    known = set(league.players.values_list("key", flat=True))
    return [name for name in names if name_key(name) not in known]
