"""Who may do what with a game: the one check behind the pages and the API."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, wraps
from typing import Any
from uuid import UUID

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.models import User
from scorekeeper.common.addresses import View
from scorekeeper.leagues import bookkeeping
from scorekeeper.leagues.access import require
from scorekeeper.leagues.models import Membership, Role

from .models import Game, Link, Status

# Session keys: the scoring link that this browser opened for each game, and its holder's name.
SCORING_LINKS = "scoring_links"
GUEST_NAME = "guest_name"
# Also the night's table links that it opened, and the nights' games that a link led it to.
TABLE_LINKS = "table_links"
NIGHT_GAMES = "night_games"
# The role of the link by which a night's table scores one of its games. Its token is never shown.
TABLE_ROLE = "table"
_MOST_REMEMBERED = 200


@dataclass(frozen=True)
class Author:
    """Who makes an entry. `device` tells one phone's gestures from another's.

    `guest_at_a_night` scores by any link to a game of a night.
    """

    user: User | None = None
    guest_name: str = ""
    device: str = ""
    by_link: bool = False
    guest_at_a_night: bool = False

    def why_rules_are_fixed(self, game: Game) -> str:
        """Say why this author can't change the game's rules, or nothing if they can."""
        if self.guest_at_a_night:
            return _("All of a night's tables play by the same rules. Ask whoever runs the night.")
        if self.by_link and game.status != Status.PLAYING:
            return _("The game is over, so only whoever shared it can change its rules.")
        return ""


@dataclass(frozen=True)
class Access:
    """`link` is set for a guest, who scores by a link and can do nothing else with the game."""

    game_id: UUID
    role: Role
    author: Author
    link: Link | None = None

    @cached_property
    def game(self) -> Game:
        """Read only when it is needed: a write reads the game itself, under its lock."""
        return get_object_or_404(Game, pk=self.game_id)

    @property
    def may_score(self) -> bool:
        return self.role >= Role.SCORER

    @property
    def may_manage(self) -> bool:
        return self.may_score and self.link is None


class NotLoggedInError(Exception):
    pass


def games_of(user: User) -> QuerySet[Game]:
    return Game.objects.filter(league__memberships__user=user)


def access_for(user: User, game_id: UUID, need: Role, device: str = "") -> Access:
    """Raise `Http404` for an outsider, and `PermissionDenied` for a role that is too low."""
    roles = Membership.objects.filter(user=user.pk, league__games=game_id).order_by()
    role = next(iter(roles.values_list("role", flat=True)), None)
    return Access(game_id, require(role, need), Author(user, device=device))


def admit_guest(request: HttpRequest, link: Link) -> None:
    """Let this browser score the link's game for as long as the link lasts."""
    opened = request.session.get(SCORING_LINKS, {})
    request.session[SCORING_LINKS] = opened | {str(link.game_id): str(link.pk)}
    if link.game.links.filter(role=TABLE_ROLE).exists():
        _remember(request, NIGHT_GAMES, link.game_id)
    _name_guest(request)


def admit_to_table(request: HttpRequest, table_link_id: UUID, game_id: UUID | None) -> None:
    """Let this browser score every game of a night's table, for as long as that link lasts."""
    _remember(request, TABLE_LINKS, table_link_id)
    if game_id:
        _remember(request, NIGHT_GAMES, game_id)
    _name_guest(request)


def _remember(request: HttpRequest, key: str, one: UUID) -> None:
    others = [other for other in request.session.get(key, []) if other != str(one)]
    request.session[key] = [*others, str(one)][-_MOST_REMEMBERED:]


def _name_guest(request: HttpRequest) -> None:
    tag = {"tag": _device(request)[:2].upper()}
    request.session.setdefault(GUEST_NAME, _("Guest %(tag)s") % tag)


def browser_access(request: HttpRequest, game_id: UUID, need: Role, *, guests: bool) -> Access:
    """Check a member by their login or, where `guests` may come, a guest by their link."""
    user = request.user if isinstance(request.user, User) else None
    link_id = request.session.get(SCORING_LINKS, {}).get(str(game_id))
    at_a_night = str(game_id) in request.session.get(NIGHT_GAMES, [])
    link = link_id and Link.objects.select_related("game").filter(pk=link_id).first()
    # A member is asked for first, so that having once scanned a table's card costs them nothing.
    if not link and (tables := request.session.get(TABLE_LINKS)):
        if user:
            with suppress(Http404, PermissionDenied):
                return access_for(user, game_id, max(need, Role.SCORER), _device(request))
        link = bookkeeping.nights.table_link(game_id, tables)
    if link and not (user and _scores_as_member(user, link.game)):
        if guests:
            name = "" if user else request.session[GUEST_NAME]
            at_a_night |= link.role == TABLE_ROLE
            author = Author(user, name, _device(request), by_link=True, guest_at_a_night=at_a_night)
            return Access(game_id, Role.SCORER, author, link)
        if user is None:
            raise PermissionDenied(_("A scoring link is for scoring. Ask whoever shared it."))
    if user:
        return access_for(user, game_id, need, _device(request))
    raise Http404 if link_id or at_a_night else NotLoggedInError


def _scores_as_member(user: User, game: Game) -> bool:
    return user.memberships.filter(league=game.league_id, role__gte=Role.SCORER).exists()


def _device(request: HttpRequest) -> str:
    return str(request.session.setdefault("device", secrets.token_hex(8)))


def game_page(need: Role, *, guests: bool = False) -> Callable[[View], View]:
    """Check access to the game in the URL, and pass the view an `Access` in place of its id."""

    def decorate(view: View) -> View:
        @never_cache
        @wraps(view)
        def checked(request: HttpRequest, game_id: UUID, **parts: Any) -> HttpResponse:
            try:
                access = browser_access(request, game_id, need, guests=guests)
            except NotLoggedInError:
                here = request.path if request.method == "GET" else reverse("table", args=[game_id])
                return redirect_to_login(here)
            return view(request, access, **parts)

        return checked

    return decorate
