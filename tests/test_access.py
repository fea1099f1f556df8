"""Who can reach what. A route that is missing from ROUTES fails the first test."""

import pytest
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from accounts.models import User
from scorekeeper.games.models import Game
from scorekeeper.leagues.models import Membership, Role

ANYONE, MEMBER = "anyone", "logged in"
VIEWER, SCORER, OWNER = Role.VIEWER, Role.SCORER, Role.OWNER

# For each route, the least that each of its methods needs.
ROUTES = {
    "home": {"get": ANYONE},
    "healthz": {"get": ANYONE},
    "script-words": {"get": ANYONE},
    "api-schema": {"get": ANYONE},
    "api-docs": {"get": ANYONE},
    "new-game": {"get": ANYONE, "post": ANYONE},
    "deal-waiting": {"get": MEMBER},
    "account": {"get": MEMBER, "post": MEMBER},
    "make-token": {"post": MEMBER},
    "revoke-token": {"post": OWNER},
    **{
        name: {"get": VIEWER}
        for name in ("table", "sheet", "chart", "more", "history", "our-rules")
    },
    **{
        name: {"get": SCORER, "post": SCORER}
        for name in ("pad", "adjust", "join", "leave", "end", "deal", "deal-hand", "correct")
    },
    "move": {"get": SCORER, "post": SCORER},
    "new-league-game": {"get": SCORER, "post": SCORER},
    "rename": {"get": SCORER, "post": SCORER},
    "delete": {"get": SCORER, "post": SCORER},
    "tap": {"post": SCORER},
    "play-again": {"post": SCORER},
    **{name: {"get": ANYONE} for name in ("offline", "manifest", "service-worker", "blank-sheet")},
    **{
        name: {"get": VIEWER}
        for name in ("share", "game-events", "result-picture", "sheet-picture", "print")
    },
    "make-link": {"post": SCORER},
    "revoke-link": {"post": SCORER},
    "guest-name": {"get": SCORER, "post": SCORER},
    # Whoever has the secret: see tests/sharing/test_links.py.
    **{
        f"watch{part}": {"get": ANYONE}
        for part in ("", "-screen", "-result-picture", "-sheet-picture", "-print")
    },
    "score": {"get": ANYONE},
    "link-events": {"get": ANYONE},
    "api-links": {"get": SCORER, "post": SCORER},
    "api-link": {"delete": SCORER},
    "api-games": {"get": MEMBER, "post": MEMBER},
    "api-game": {"get": VIEWER, "patch": SCORER, "delete": SCORER},
    "api-entries": {"get": VIEWER, "post": SCORER},
    **{name: {"get": ANYONE} for name in ("rules-index", "rules-page", "shared-rules")},
    "save-rules": {"get": MEMBER, "post": MEMBER},
    "save-set-up-rules": {"post": MEMBER},
    "delete-rules": {"post": OWNER},
    "api-presets": {"get": MEMBER},
    "api-saved-rules-list": {"get": MEMBER, "post": MEMBER},
    "api-saved-rules": {"get": OWNER, "delete": OWNER},
}
# These answer a member who may not use them as they would an outsider.
HIDDEN_FROM_MEMBERS = {"pad", "revoke-token", "delete-rules", "api-saved-rules"}


def routes(patterns=None, parts=()):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        known = (*parts, *pattern.pattern.converters)
        if not isinstance(pattern, URLResolver):
            if pattern.name:
                yield pattern.name, known
        elif getattr(pattern.urlconf_name, "__name__", "") != "allauth.urls":
            yield from routes(pattern.url_patterns, known)


def test_every_route_says_who_may_use_it():
    assert dict(routes()).keys() == ROUTES.keys()


@pytest.fixture
def things(api, user):
    """A value for each part of a URL. A route's own name comes first, where they differ."""
    game = Game.objects.get(pk=api.start().id)
    watch, score = (game.links.create(role=role) for role in ("watch", "score"))
    saved = user.saved_rules.create(name="Ours", rules={})
    return {
        "league": game.league,
        "league_id": game.league_id,
        "game_id": game.pk,
        "number": 1,
        "token_id": user.tokens.get().pk,
        "link_id": watch.pk,
        "token": watch.token,
        ("score", "token"): score.token,
        "slug": "oh-hell",
        "rules_id": saved.pk,
        ("shared-rules", "token"): saved.token,
    }


@pytest.mark.parametrize("who", ["anonymous", "outsider", VIEWER, SCORER, OWNER])
@pytest.mark.parametrize(("name", "method"), [(n, m) for n, needs in ROUTES.items() for m in needs])
def test_access(things, user, name, method, who):
    client = Client()
    if who != "anonymous":
        visitor = user if who == OWNER else User.objects.create_user("other@example.com")
        if who in {VIEWER, SCORER}:
            Membership.objects.create(league=things["league"], user=visitor, role=who)
        client.force_login(visitor)
    url = reverse(
        name, kwargs={part: things.get((name, part), things[part]) for part in dict(routes())[name]}
    )
    reply = client.generic(method.upper(), url, "{}", "application/json")

    need = ROUTES[name][method]
    to_login = reply.status_code == 401 or "/accounts/login/" in reply.get("Location", "")
    if who == "anonymous" and need != ANYONE:
        assert to_login
    elif need in {ANYONE, MEMBER} or (who != "outsider" and who >= need):
        assert reply.status_code in {200, 201, 204, 302, 400}
        assert not to_login
    else:
        assert reply.status_code == (
            404 if who == "outsider" or name in HIDDEN_FROM_MEMBERS else 403
        )


def test_an_outsider_cannot_start_a_game_in_a_league(things, outsider, client):
    client.force_login(outsider)
    body = {"players": ["A", "B"], "league": str(things["league"].pk)}
    assert client.post("/api/v1/games/", body, "application/json").status_code == 404


def test_a_login_is_no_use_to_another_site(things, user):
    client = Client(enforce_csrf_checks=True)
    client.force_login(user)
    for name in ("pad", "api-entries", "delete"):
        assert client.post(reverse(name, args=[things["game_id"]])).status_code == 403
