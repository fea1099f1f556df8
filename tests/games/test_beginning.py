"""A game that began elsewhere: with an id and a time of its own."""

import json
from datetime import UTC, datetime, timedelta
from uuid import UUID, uuid4

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from scorekeeper.games.models import Game
from tests.support.entries import FOUR, bid


def test_the_same_id_again_changes_nothing(api):
    body = {"id": str(uuid4()), "players": FOUR, "began_at": "2026-03-01T23:30:00-05:00"}
    first = api.call("post", "games/", body)
    again = api.call("post", "games/", body | {"players": ["Ann", "Bo"]})
    assert (first.status_code, again.status_code) == (201, 200)
    assert first.json() == again.json()
    assert (first.json()["id"], first.json()["played_on"]) == (body["id"], "2026-03-02")
    assert Game.objects.get().created_at == datetime(2026, 3, 2, 4, 30, tzinfo=UTC)


@pytest.mark.parametrize("fate", ["deleted", "league deleted", "someone else's"])
def test_an_id_that_is_not_ones_own_is_a_conflict(api, fate):
    league = api.ok("post", "leagues/", {"name": "Club"})["id"]
    game = api.start(league=league)
    if fate == "someone else's":
        Game.objects.get().league.memberships.all().delete()
    else:
        api.ok("delete", game.path if fate == "deleted" else f"leagues/{league}/")
    reply = api.call("post", "games/", {"id": game.id, "players": FOUR})
    assert (reply.status_code, reply.json()["code"]) == (409, "conflict")


@pytest.mark.parametrize(
    "given",
    [{"id": 7}, {"id": "x"}, {"began_at": "2026-03-01"}, {"began_at": "0001-01-01T00:00+05:00"}],
)
def test_a_bad_id_or_time_names_its_field(api, given):
    reply = api.call("post", "games/", {"players": FOUR} | given)
    assert (reply.status_code, reply.json()["fields"].keys()) == (400, given.keys())


def send(client, game_id, began, sent, **more):
    begin = {"players": FOUR, "began_at": began.isoformat(), "sent_at": sent.isoformat()}
    body = {"begin": begin, "gestures": [[bid(1, 1, 2)]], **more}
    return client.post(f"/games/{game_id}/pad/", json.dumps(body), "application/json")


@pytest.mark.parametrize(
    ("clock_then", "clock_now", "days_ago"),
    [(0, 0, 3), (900, 900, 3), (-9000, -9000, 3), (-9000, 0, 0), (900, 0, 0)],
)
def test_a_game_has_its_own_day_unless_the_clock_cannot_tell(
    phone, clock_then, clock_now, days_ago
):
    now = timezone.now()
    send(phone, uuid4(), now + timedelta(clock_then - 3), now + timedelta(clock_now))
    assert Game.objects.get().played_on == (now - timedelta(days_ago)).date()


def test_only_the_account_that_made_a_queue_sends_it(phone, db):
    now = timezone.now()
    reply = send(phone, uuid4(), now, now, account="someone else")
    assert (reply.status_code, reply.json()["code"]) == (401, "other-account")
    phone.logout()
    assert send(phone, uuid4(), now, now).json()["code"] == "unauthorized"
    assert not Game.objects.exists()


def test_a_visitors_table_is_checked_and_not_stored(client, db):
    form = client.get("/games/new/").context["table"].form
    data = {name: value for name, value in form.data.items() if value not in (None, False)}
    reply = client.post("/games/new/", data | {"player": FOUR, "on_phone": "yes"})
    assert reply.json()["plan"]["names"] == FOUR
    assert not Session.objects.exists()
    assert not Game.objects.exists()


@pytest.mark.parametrize("sign_up", ["closed", "invite"])
def test_where_sign_up_is_not_open_a_visitor_begins_no_game(client, db, settings, sign_up):
    settings.SIGN_UP = sign_up
    assert "visitor.js" not in client.get("/games/new/").text
    assert 'id="kit"' not in client.get("/phone/new/").text


@pytest.mark.parametrize("path", ["/offline/", "/phone/", "/phone/new/", f"/phone/{UUID(int=0)}/"])
def test_a_page_that_is_kept_in_the_background_sets_no_cookie(client, db, path):
    reply = client.get(path)
    assert (reply.status_code, list(reply.cookies)) == (200, [])
