"""The table page, and the taps of a pad that has no JavaScript."""

import json
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from scorekeeper.api.parsing import read_json
from scorekeeper.games.access import Access, game_page
from scorekeeper.games.display import plain_pad
from scorekeeper.games.display.pad_state import pad_state
from scorekeeper.games.forms.changes import AdjustForm
from scorekeeper.games.lifecycle import edit_game
from scorekeeper.games.models import ResultsMode
from scorekeeper.games.players import own_seat
from scorekeeper.games.write import record
from scorekeeper.leagues.models import Role
from scorekeeper.rules.entry_json import read_entries
from scorekeeper.rules.errors import RuleError


@game_page(Role.VIEWER, guests=True)
def table(request: HttpRequest, access: Access, tab: str = "table") -> HttpResponse:
    game, sheet = access.game, access.game.sheet
    state = pad_state(game, access.author.device)
    context: dict[str, Any] = {
        "access": access,
        "game": game,
        "sheet": sheet,
        "hand": sheet.current,
        "sizes": [hand.cards for hand in sheet.hands],
        "tab": tab,
        "own_rules": json.dumps(state["plan"]["changes"]),
        "back": "/" if access.link or game.league.is_private else game.league.get_absolute_url(),
        "last": state["last"],
        "adjust_form": AdjustForm(sheet, sheet.hands[sheet.reached - 1]),
        "modes": [
            mode for mode in ResultsMode if mode != ResultsMode.MISSED or sheet.rules.takes_missed
        ],
        "pad": state,
        "me": own_seat(game, request.user),
    }
    if sheet.current:
        context["prompt"] = prompt = plain_pad.prompt_for(sheet, sheet.current)
        context["rows"] = plain_pad.seat_rows(sheet, sheet.current, prompt.seat, fill=True)
    response = render(request, "games/table.html", context)
    # Tells the service worker that this is ours to keep, and not a captive portal's page.
    response["X-Keep-Offline"] = "yes"
    return response


@require_POST
@game_page(Role.SCORER, guests=True)
def switch_chances(request: HttpRequest, access: Access) -> HttpResponse:
    return redirect(
        edit_game(game_id=access.game_id, shows_chances=request.POST.get("show") == "1")
    )


@require_POST
@game_page(Role.SCORER, guests=True)
def tap(request: HttpRequest, access: Access) -> HttpResponse:
    try:
        entries = read_entries(read_json(request.POST.get("entries", "").encode()))
        record(game_id=access.game.pk, entries=entries, author=access.author, one_gesture=True)
    except RuleError as error:
        messages.error(request, error.detail)
    if request.POST.get("then") == "history":
        return redirect("history", access.game.pk)
    return redirect(access.game)
