"""A public page for each game."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from accounts.models import User
from scorekeeper.rulebook.articles import ARTICLES
from scorekeeper.rulebook.worked_hand import worked_hand
from scorekeeper.rules.limits import USUAL_PLAYERS
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.table_rules import read_rules

# These have a tab on every page.
NEIGHBOURS = ("oh-hell", "nomination-whist")


def index(request: HttpRequest) -> HttpResponse:
    games = [(slug, _(preset.name), preset.other_names) for slug, preset in PRESETS.items()]
    saved = request.user.saved_rules.all() if isinstance(request.user, User) else []
    return render(request, "rulebook/index.html", {"games": games, "saved": saved, **_tabs(None)})


def page(request: HttpRequest, slug: str) -> HttpResponse:
    if slug not in PRESETS:
        raise Http404
    preset, changes = PRESETS[slug], {"preset": slug}
    rules = read_rules(changes, USUAL_PLAYERS)
    context = {
        "name": _(preset.name),
        "other_names": preset.other_names,
        "fewest": preset.usual_players[0],
        "most": preset.usual_players[-1],
        "article": ARTICLES.get(slug),
        "changes": changes,
        "rules": rules,
        "players": USUAL_PLAYERS,
        "worked": worked_hand(slug),
    }
    return render(request, "rulebook/page.html", context | _tabs(slug))


def _tabs(current: str | None) -> dict[str, object]:
    return {"tabs": [(slug, _(PRESETS[slug].name)) for slug in NEIGHBOURS], "current": current}
