"""The route that the pad's script talks to. static/pad/sync.js is the other end.

Phones keep unsent gestures across updates of the site, so what this takes must stay accepted.
"""

from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache

from accounts.authentication import logged_in
from scorekeeper.api.parsing import read_json
from scorekeeper.games.access import Access, NotLoggedInError, browser_access
from scorekeeper.games.beginning import begin_from_phone
from scorekeeper.games.display.pad_state import pad_state
from scorekeeper.games.lifecycle import edit_game
from scorekeeper.games.models import ResultsMode
from scorekeeper.games.players import own_seat
from scorekeeper.games.write import record
from scorekeeper.leagues.models import Role
from scorekeeper.rules import values
from scorekeeper.rules.entries import Undo
from scorekeeper.rules.entry_json import read_entries
from scorekeeper.rules.errors import ConflictError, InvalidError, RuleError

MOST_GESTURES = 50
_FIELDS = ("gestures", "plan", "mode", "account", "begin")
# What the server draws for the pad.
_PARTS = {
    "result": "games/table.html#result",
    "chances": "games/parts/chances.html",
    "chart": "games/table.html#chart",
    "rules": "games/parts/our_rules.html#rules",
}


class _OtherAccountError(Exception):
    pass


@never_cache
def pad(request: HttpRequest, game_id: UUID) -> HttpResponse:
    """Take the queue on a POST. Every answer names the game, which a captive portal's doesn't."""
    try:
        reply = (_post if request.method == "POST" else _look)(request, game_id)
    except NotLoggedInError:
        return JsonResponse({"game": game_id, "code": "unauthorized"}, status=401)
    except _OtherAccountError:
        return JsonResponse({"game": game_id, "code": "other-account"}, status=401)
    except (Http404, PermissionDenied):
        return JsonResponse({"game": game_id, "code": "not-found"}, status=404)
    except RuleError as error:
        status = 409 if isinstance(error, ConflictError) else 400
        return JsonResponse({"game": game_id, **error.to_json()}, status=status)
    return JsonResponse({"game": game_id, **reply}, json_dumps_params={"separators": (",", ":")})


def _access(request: HttpRequest, game_id: UUID) -> Access:
    return browser_access(request, game_id, Role.SCORER, guests=True)


def _post(request: HttpRequest, game_id: UUID) -> dict[str, Any]:
    try:
        given = values.record(read_json(request.body), "request", _FIELDS)
    except InvalidError:
        _access(request, game_id)  # whoever may not score hears that first
        raise
    _check_sender(request, given)
    if "begin" in given:
        begin_from_phone(logged_in(request), game_id, given["begin"])
    return _take(given, _access(request, game_id))


def _check_sender(request: HttpRequest, given: dict[str, Any]) -> None:
    """A queue is sent only by the account that made it, if one did."""
    if (given.get("account") or "begin" in given) and not request.user.is_authenticated:
        raise NotLoggedInError
    if given.get("account") and given["account"] != str(request.user.pk):
        raise _OtherAccountError


def _look(request: HttpRequest, game_id: UUID) -> dict[str, Any]:
    get_token(request)  # renews the CSRF cookie
    access = _access(request, game_id)
    game = access.game
    reply: dict[str, Any] = {
        "state": pad_state(game, access.author.device, request.GET.get("plan"))
    }
    if part := _PARTS.get(request.GET.get("part", "")):
        context: dict[str, Any] = {"access": access, "game": game, "sheet": game.sheet}
        context["me"] = own_seat(game, request.user)
        reply["html"] = render_to_string(part, context, request)
    return reply


def _take(given: dict[str, Any], access: Access) -> dict[str, Any]:
    """Record gestures in order, up to the first that is refused."""
    gestures = values.items(given.get("gestures", []), "gestures", 0, MOST_GESTURES)
    game_id, game, accepted, refusal = access.game_id, None, 0, None
    if given.get("mode"):
        mode = values.one_of(given["mode"], "mode", ResultsMode.values)
        game = edit_game(game_id=game_id, results_mode=mode)
    try:
        for gesture in gestures:
            entries = read_entries(gesture)
            game = record(game_id=game_id, entries=entries, author=access.author, one_gesture=True)
            accepted += 1
    except RuleError as error:
        refusal = {**error.to_json(), "canForce": error.can_force}
        # What it clashed with may have been written since the gesture before it.
        game = None
    # A pad that has just sent a gesture knows what Undo takes back. That saves a query a tap.
    knows = accepted and not refusal and not any(isinstance(entry, Undo) for entry in entries)
    state = pad_state(
        game or access.game, access.author.device, given.get("plan"), with_last=not knows
    )
    return {"accepted": accepted, "refusal": refusal, "state": state}
