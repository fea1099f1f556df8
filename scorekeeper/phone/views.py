"""The pages that a phone keeps. They show nothing from the database but the set-up's kit.

The service worker fetches them behind other pages, so they use no message and no CSRF token.
"""

from functools import cache
from uuid import UUID

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache

from accounts.models import User
from scorekeeper.games.access import games_of
from scorekeeper.games.forms.changes import AdjustForm
from scorekeeper.games.models import Game, ResultsMode
from scorekeeper.rules.limits import USUAL_PLAYERS
from scorekeeper.rules.start import new_sheet

from .kit import kit_for

_NO_GAME = UUID(int=0)
_FOLDERS = ("common", "css", "fonts", "games", "icons", "lib", "pad", "phone", "rules")


@never_cache
def table(request: HttpRequest, game_id: UUID, tab: str = "table") -> HttpResponse:
    """The one page that draws any game from the phone's storage. Its script fills the id in."""
    if isinstance(request.user, User) and games_of(request.user).filter(pk=game_id).exists():
        return redirect("table", game_id)
    sheet = new_sheet(["1", "2"], {"top": 1})
    context = {
        "game": Game(id=_NO_GAME),
        "access": {"may_score": True},
        "back": "/",
        "tab": "table",
        "modes": list(ResultsMode),
        "adjust_form": AdjustForm(sheet, sheet.hands[0]),
    }
    return render(request, "phone/table.html", context)


@never_cache
def set_up(request: HttpRequest) -> HttpResponse:
    user = request.user if isinstance(request.user, User) else None
    kit = kit_for(user) if user or settings.SIGN_UP == "open" else None
    return render(request, "phone/set_up.html", {"kit": kit, "rows": [""] * USUAL_PLAYERS})


@never_cache
def games(request: HttpRequest, *, no_signal: bool = False) -> HttpResponse:
    return render(request, "phone/games.html", {"no_signal": no_signal})


@never_cache
def files(request: HttpRequest) -> HttpResponse:
    """Tell the service worker what those pages may load."""
    return JsonResponse({"files": [*_files(), f"{reverse('script-words')}?{get_language()}"]})


@cache
def _files() -> list[str]:
    root = settings.ASSETS_DIR / "static"
    found = [root / "site.js", root / "guard.js"]
    found += (path for folder in _FOLDERS for path in sorted((root / folder).rglob("*.*")))
    wanted = (path for path in found if path.suffix in {".css", ".js", ".svg", ".woff2"})
    return [static(path.relative_to(root).as_posix()) for path in wanted]
