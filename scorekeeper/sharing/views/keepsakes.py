"""Pictures and printed sheets."""

from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from scorekeeper.games.access import Access, game_page
from scorekeeper.games.display import captions
from scorekeeper.games.display.shown import shown_rows
from scorekeeper.games.forms.new_game import NewGame
from scorekeeper.games.models import Game
from scorekeeper.leagues.models import Role
from scorekeeper.rules.errors import InvalidError
from scorekeeper.rules.explain import game_name, rule_sentences
from scorekeeper.rules.names import short_names
from scorekeeper.rules.sheet import Sheet
from scorekeeper.rules.start import blank_sheet, wiped
from scorekeeper.sharing import pictures, summary

_PICTURES = {"result": pictures.result_picture, "sheet": pictures.sheet_picture}
# In letters, across the page. A table of more than six has smaller type.
_TITLE_ROOM, _NAMES_ROOM, _CROWDED_NAMES_ROOM = 36, 80, 102


def picture_response(game: Game, kind: str) -> HttpResponse:
    name = f"{slugify(str(game)) or 'game'}-{game.played_on}-{kind}.png"
    disposition = content_disposition_header(as_attachment=False, filename=name) or ""
    headers = {"Content-Disposition": disposition}
    return HttpResponse(_PICTURES[kind](game), "image/png", headers=headers)


def print_response(request: HttpRequest, game: Game, back: str) -> HttpResponse:
    words = {
        "title": summary.headline(game, room=max(_TITLE_ROOM // len(game.sheet.leaders), 5)),
        "byline": summary.byline(game),
        "notes": summary.notes(game),
    }
    return _print(request, game.sheet, captions.legend(game.sheet), back=back, filled=True, **words)


@game_page(Role.VIEWER, guests=True)
def picture(request: HttpRequest, access: Access, kind: str) -> HttpResponse:
    return picture_response(access.game, kind)


@game_page(Role.VIEWER, guests=True)
def printed(request: HttpRequest, access: Access) -> HttpResponse:
    game, sheet = access.game, access.game.sheet
    back = reverse("share", args=[game.pk])
    if "blank" not in request.GET:
        return print_response(request, game, back)
    return _print(request, wiped(sheet), back=back, title=game_name(sheet.rules))


def blank(request: HttpRequest) -> HttpResponse:
    """Print a sheet for the table on the set-up page, whose names may still be missing."""
    if request.method != "POST":
        return redirect("new-game")
    table = NewGame.submitted(request.POST)
    try:
        rules = table.rules()
    except InvalidError as error:
        return render(request, "sharing/print.html", {"problem": error.detail}, status=400)
    names = (table.names + [""] * table.players)[: table.players]
    sheet = blank_sheet(rules, names, table.table()["first_dealer"])
    return _print(request, sheet, title=game_name(rules))


def _print(
    request: HttpRequest, sheet: Sheet, legend: Sequence[str] = (), **context: object
) -> HttpResponse:
    players = len(sheet.circle)
    room = (_NAMES_ROOM if players <= 6 else _CROWDED_NAMES_ROOM) / players
    names = short_names([sheet.names[seat] for seat in sheet.circle], room, lines=2)
    named = sheet.names if all(names) else ()
    sentences = rule_sentences(sheet.rules, sheet.starters, named, in_words=True)
    return render(
        request,
        "sharing/print.html",
        {
            "rows": shown_rows(sheet),
            "names": names,
            "totals": [sheet.totals[seat] for seat in sheet.circle],
            "sentences": [one for one in sentences if one not in legend],
            "legend": legend,
            "has_bids": sheet.rules.bids,
            "density": sum(len(sheet.hands) > hands for hands in (8, 22, 36, 60)),
            **context,
        },
    )
