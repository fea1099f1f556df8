"""From an empty table, or the last one, to the first deal."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.db.models import Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.authentication import logged_in
from accounts.models import User
from scorekeeper.games.access import Access, game_page
from scorekeeper.games.forms.new_game import NewGame
from scorekeeper.games.forms.rules import RulesForm
from scorekeeper.games.lifecycle import next_table, start_game
from scorekeeper.games.models import Game
from scorekeeper.leagues.access import private_league
from scorekeeper.leagues.models import League, Role
from scorekeeper.leagues.time_zones import time_zones
from scorekeeper.rules.errors import InvalidError
from scorekeeper.rules.start import new_sheet

# Where the session keeps a visitor's table while they sign up or log in.
WAITING_TABLE = "waiting_table"
KNOWN_NAMES = 16


def new_game(request: HttpRequest) -> HttpResponse:
    league = private_league(request.user) if isinstance(request.user, User) else None
    if request.method != "POST":
        last = league.games.order_by("-created_at").first() if league else None
        return _page(request, league, _like(last))
    table = NewGame.submitted(request.POST)
    if request.htmx:  # type: ignore[attr-defined]
        return render(request, "games/new_game.html#live", {"table": table, **_read_back(table)})
    if "more" in request.POST:
        return _page(request, league, table, rows=table.shown_rows(spare=4))
    try:
        sheet = table.sheet()
    except InvalidError:
        return _page(request, league, table, players_problem=table.players_problem())
    zone = request.POST.get("time_zone", "")
    if league is None:
        request.session[WAITING_TABLE] = {"table": table.table(), "time_zone": zone}
        return redirect(f"{reverse('account_signup')}?next={reverse('deal-waiting')}")
    _follow_clock(league, zone)
    return redirect(start_game(league=league, sheet=sheet))


@login_required
def deal_waiting(request: HttpRequest) -> HttpResponse:
    """Start the game that was set up before logging in."""
    waiting = request.session.pop(WAITING_TABLE, None)
    if waiting is None:
        return redirect("home")
    league = private_league(logged_in(request))
    _follow_clock(league, waiting["time_zone"])
    return redirect(start_game(league=league, sheet=new_sheet(**waiting["table"])))


@require_POST
@game_page(Role.SCORER)
def play_again(request: HttpRequest, access: Access) -> HttpResponse:
    game = access.game
    names, dealer = next_table(game)
    rules = game.rules
    if len(names) != game.sheet.starters:
        rules = _changes(game)
    try:
        sheet = new_sheet(names, rules, dealer)
    except InvalidError:
        return _page(request, game.league, _like(game))
    # Coming back to the result and tapping again leads to the same rematch, until it has begun.
    waiting = game.league.games.filter(created_at__gt=game.created_at, entry_count=0)[:5]
    same = next((other for other in waiting if other.sheet == sheet), None)
    return redirect(same or start_game(league=game.league, sheet=sheet))


def _changes(game: Game) -> dict[str, Any]:
    return game.sheet.rules.changes(game.sheet.starters)


def _like(game: Game | None) -> NewGame:
    if game is None:
        return NewGame([], 0, RulesForm.showing({}))
    return NewGame(*next_table(game), RulesForm.showing(_changes(game)))


def _follow_clock(league: League, zone: str) -> None:
    """Date casual games by the clock of the phone that starts them."""
    if league.is_private and zone != league.time_zone and zone in time_zones():
        league.time_zone = zone
        league.save(update_fields=["time_zone"])


def _read_back(table: NewGame) -> dict[str, Any]:
    try:
        return {"rules": table.rules()}
    except InvalidError as error:
        return {"rules_problem": error.detail}


def _known_names(league: League) -> list[str]:
    players = league.players.annotate(last=Max("seats__game__created_at")).exclude(last=None)
    return sorted(players.order_by("-last").values_list("name", flat=True)[:KNOWN_NAMES])


def _page(
    request: HttpRequest, league: League | None, table: NewGame, **extra: Any
) -> HttpResponse:
    context = {
        "table": table,
        "rows": table.shown_rows(),
        "known_names": _known_names(league) if league else [],
        **_read_back(table),
    }
    return render(request, "games/new_game.html", context | extra)
