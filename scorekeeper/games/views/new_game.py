"""From an empty table, or the last one, to the first deal."""

from dataclasses import replace
from functools import partial
from typing import Any
from uuid import NAMESPACE_OID, uuid5

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.authentication import logged_in
from accounts.models import User
from scorekeeper.api.parsing import read_json
from scorekeeper.common.once import form_key, once
from scorekeeper.games.access import Access, game_page
from scorekeeper.games.beginning import follow_clock
from scorekeeper.games.forms.new_game import NewGame
from scorekeeper.games.forms.rules import RulesForm
from scorekeeper.games.lifecycle import next_table, start_game
from scorekeeper.games.models import Game, Status
from scorekeeper.games.players import known_players
from scorekeeper.leagues.access import league_page, private_league
from scorekeeper.leagues.locking import locked_league
from scorekeeper.leagues.models import League, Membership, Role
from scorekeeper.leagues.sign_up import may_sign_up
from scorekeeper.rules.errors import InvalidError
from scorekeeper.rules.phrases import listed
from scorekeeper.rules.plan import plan
from scorekeeper.rules.rescoring import rules_for_next_game
from scorekeeper.rules.sheet import Sheet
from scorekeeper.rules.start import new_sheet
from scorekeeper.rules.table_rules import read_rules_for_any_table

# Where the session keeps a visitor's table while they sign up or log in.
WAITING_TABLE = "waiting_table"
_TABLES_AT_ONCE = 20


def new_game(request: HttpRequest) -> HttpResponse:
    league = private_league(request.user) if isinstance(request.user, User) else None
    return _set_up(request, league)


@league_page(Role.SCORER)
def new_league_game(request: HttpRequest, member: Membership) -> HttpResponse:
    return _set_up(request, member.league)


def _set_up(request: HttpRequest, league: League | None) -> HttpResponse:
    if request.method != "POST":
        return _page(
            request, league, _with_rules(request, _usual_table(request, league), request.GET)
        )
    table = _with_rules(request, NewGame.submitted(request.POST), request.POST)
    if request.htmx:  # type: ignore[attr-defined]
        return render(request, "games/rules/live.html", table.read_back())
    if "more" in request.POST or "rules" in request.POST:
        rows = table.shown_rows(spare=4 if "more" in request.POST else 1)
        return _page(request, league, table, rows=rows)
    try:
        sheet = table.sheet()
    except InvalidError:
        return _page(request, league, table, players_problem=table.players_problem())
    return _deal(request, league, table, sheet)


def _deal(
    request: HttpRequest, league: League | None, table: NewGame, sheet: Sheet
) -> HttpResponse:
    zone, key = request.POST.get("time_zone", ""), form_key(request, ignoring=["shown"])
    if _begins_on_phone(league) and "on_phone" in request.POST:
        # Nothing is stored here until the visitor has an account.
        return JsonResponse({"id": uuid5(NAMESPACE_OID, key), "plan": plan(sheet)})
    if league is None:
        waiting = {"table": table.table(), "changes": table.rules_to_keep()}
        request.session[WAITING_TABLE] = waiting | {"time_zone": zone, "key": key}
        return redirect(f"{reverse('account_signup')}?next={reverse('deal-waiting')}")
    follow_clock(league, zone)
    start = partial(start_game, league=league, sheet=sheet, guests="guests" in request.POST)
    return redirect(once(key, league.games.all(), start))


def _begins_on_phone(league: League | None) -> bool:
    return league is None and settings.SIGN_UP == "open"


def _with_rules(request: HttpRequest, table: NewGame, data: QueryDict) -> NewGame:
    """Keep the players, and take the rules that a link or a button names, if it does."""
    if "rules" not in data:
        return table
    try:
        changes = read_json(str(data["rules"]).encode())
        read_rules_for_any_table(changes)
    except InvalidError:
        messages.error(request, _("Those rules can't be read. Choose a game below."))
        return table
    return replace(table, form=RulesForm.showing(changes))


@login_required
def deal_waiting(request: HttpRequest) -> HttpResponse:
    """Start the game that was set up before logging in."""
    waiting = request.session.pop(WAITING_TABLE, None)
    if waiting is None:
        return redirect("home")
    league = private_league(logged_in(request))
    follow_clock(league, waiting["time_zone"])
    start = partial(start_game, league=league, sheet=new_sheet(**waiting["table"]))
    # Release 0.1.0 kept a table without its key.
    return redirect(once(waiting.get("key") or form_key(request), league.games.all(), start))


@game_page(Role.SCORER)
def play_again(request: HttpRequest, access: Access) -> HttpResponse:
    game = access.game
    if request.method != "POST":
        # Back or a reload, on a set-up that this view showed.
        return redirect(game)
    names, dealer = next_table(game)
    if retired := [name for name in _retired(game) if name in names]:
        notice = ngettext(
            "%(names)s is retired, and has no seat.",
            "%(names)s are retired, and have no seats.",
            len(retired),
        )
        messages.info(request, notice % {"names": listed(retired)})
        return _page(request, game.league, _like(game))
    if game.sheet.rules.teams and names != game.sheet.names:
        # Teams are seats, so after someone came or went the table has to pair up again.
        return _page(request, game.league, _like(game))
    rules = rules_for_next_game(game.sheet).to_json()
    if len(names) != game.sheet.starters:
        rules = _changes(game)
    try:
        sheet = new_sheet(names, rules, dealer)
    except InvalidError:
        return _page(request, game.league, _like(game))
    rematch = partial(_rematch, game, sheet)
    return redirect(once(form_key(request), game.league.games.all(), rematch))


def _rematch(game: Game, sheet: Sheet) -> Game:
    """Another phone's "Play again" leads to the same rematch, for as long as that is played."""
    with locked_league(game.league_id) as league:
        later = league.games.filter(
            created_at__gt=game.created_at, status=Status.PLAYING, first_dealer=sheet.first_dealer
        )
        for other in later[:_TABLES_AT_ONCE]:
            begun = other.sheet
            if (begun.first_rules, begun.names[: begun.starters]) == (sheet.rules, sheet.names):
                return other
        return start_game(league=league, sheet=sheet)


def _changes(game: Game) -> dict[str, Any]:
    return rules_for_next_game(game.sheet).changes(game.sheet.starters)


def _usual_table(request: HttpRequest, league: League | None) -> NewGame:
    """A league starts from its house rules, and a casual game from the last one."""
    if league is None and (waiting := request.session.get(WAITING_TABLE)):
        table, rules = waiting["table"], RulesForm.showing(waiting.get("changes", {}))
        return NewGame(table["players"], table["first_dealer"], rules)
    if league and league.is_private and (last := league.games.order_by("-created_at").first()):
        return _like(last)
    return NewGame([], 0, RulesForm.showing(league.house_rules if league else {}))


def _like(game: Game) -> NewGame:
    """The same table again, without those who have retired. The deal passes over them."""
    (names, dealer), retired = next_table(game), _retired(game)
    staying = [name for name in names if name not in retired]
    before_dealer = sum(name in staying for name in names[:dealer])
    return NewGame(staying, before_dealer % max(len(staying), 1), RulesForm.showing(_changes(game)))


def _retired(game: Game) -> list[str]:
    return list(game.seats.filter(player__retired=True).values_list("player__name", flat=True))


def _page(
    request: HttpRequest, league: League | None, table: NewGame, **extra: Any
) -> HttpResponse:
    context = {
        "table": table,
        "league": league if league and not league.is_private else None,
        "rows": table.shown_rows(),
        "known_names": [player.name for player in known_players(league)] if league else [],
        "on_phone": _begins_on_phone(league),
        "shut_out": league is None and not may_sign_up(request),
        # An open row would cover what is said about the players.
        **table.read_back(stay_shut=bool(extra.get("players_problem"))),
    }
    return render(request, "games/new_game.html", context | extra)
