"""Who may do what with a game: the one check behind the pages and the API."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any
from uuid import UUID

from django.contrib.auth.views import redirect_to_login
from django.db.models import F, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.cache import never_cache

from accounts.models import User
from scorekeeper.leagues.access import require
from scorekeeper.leagues.models import Role

from .models import Game


@dataclass(frozen=True)
class Author:
    """Who makes an entry. `device` tells one phone's gestures from another's."""

    user: User | None = None
    guest_name: str = ""
    device: str = ""


@dataclass(frozen=True)
class Access:
    game: Game
    role: Role
    author: Author

    @property
    def may_score(self) -> bool:
        return self.role >= Role.SCORER


class NotLoggedInError(Exception):
    pass


def games_of(user: User) -> QuerySet[Game]:
    return Game.objects.filter(league__memberships__user=user)


def access_for(user: User, game_id: UUID, need: Role, device: str = "") -> Access:
    """Raise `Http404` for an outsider, and `PermissionDenied` for a role that is too low."""
    games = games_of(user).annotate(role=F("league__memberships__role"))
    try:
        game = games.get(pk=game_id)
    except Game.DoesNotExist:
        raise Http404 from None
    return Access(game, require(game.role, need), Author(user, device=device))


def browser_access(request: HttpRequest, game_id: UUID, need: Role) -> Access:
    if not isinstance(request.user, User):
        raise NotLoggedInError
    device = request.session.setdefault("device", secrets.token_hex(8))
    return access_for(request.user, game_id, need, device)


View = Callable[..., HttpResponse]


def game_page(need: Role) -> Callable[[View], View]:
    """Check access to the game in the URL, and pass the view an `Access` in place of its id."""

    def decorate(view: View) -> View:
        @never_cache
        @wraps(view)
        def checked(request: HttpRequest, game_id: UUID, **parts: Any) -> HttpResponse:
            try:
                access = browser_access(request, game_id, need)
            except NotLoggedInError:
                here = request.path if request.method == "GET" else reverse("table", args=[game_id])
                return redirect_to_login(here)
            return view(request, access, **parts)

        return checked

    return decorate
