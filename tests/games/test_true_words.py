"""What a page says of a game is what the sheet holds."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from scorekeeper.games.models import Entry
from tests.support.entries import adjust, bid, entry, sweep, tricks, undo, whole
from tests.support.pages import Page

NO_TRICKS = [None] * 4


def trick(hand, number, seat, **more):
    return entry("trick", hand=hand, number=number, seat=seat, **more)


def send(client, game, *gesture):
    return client.post(f"{game.url}pad/", {"gestures": [gesture]}, "application/json").json()


@pytest.fixture
def other_phone(user):
    client = Client()
    client.force_login(user)
    return client


def test_the_same_penalty_from_another_phone_is_asked_about(api, phone, other_phone):
    game = api.start()
    send(phone, game, adjust(1, 0, -5))
    refusal = send(other_phone, game, adjust(1, 0, -5))["refusal"]
    assert (refusal["code"], refusal["canForce"]) == ("repeat", True)
    page = Page.open(other_phone, f"{game.url}adjust/").press("Put it", seat=0, points=5)
    assert "Sam has just entered this on another phone: Alice −5." in page.text()
    assert game.totals[0] == -5
    page.press("Record anyway")
    assert game.totals[0] == -10


def test_other_penalties_are_not_asked_about(api, phone, other_phone):
    game = api.start()
    send(phone, game, first := adjust(1, 0, -5))
    send(phone, game, second := adjust(1, 0, -5))
    game.enter(adjust(1, 0, -5), undo(first, second))
    for penalty in (adjust(1, 0, -5), adjust(1, 1, -5)):
        assert send(other_phone, game, penalty)["accepted"]
    Entry.objects.update(created_at=timezone.now() - timedelta(seconds=61))
    assert send(phone, game, adjust(1, 1, -5))["accepted"]
    assert game.totals == [-10, -10, 0, 0]


@pytest.mark.parametrize(
    ("form", "button", "typed"),
    [
        ("join", "Deal them in", {"name": "Edie"}),
        ("leave", "Deal them out", {"seat": 1}),
        ("end", "End the game", {}),
        ("deal", "Save the deal", {"cards": 2}),
    ],
)
def test_a_change_that_is_sent_twice_is_done_once_and_quietly(api, phone, form, button, typed):
    game = api.start()
    page = Page.open(phone, f"{game.url}{form}/")
    for _ in range(2):
        after = page.press(button, **typed)
        assert (after.url, after.text("#notices")) == (game.url, "")
    assert game.get()["version"] == 1


def test_each_trick_is_seen_by_watchers(api, client):
    game = api.start(top=3)
    game.enter(whole(1, [1, 1, 0, 0], NO_TRICKS), trick(1, 1, 2), trick(1, 2, 2), trick(1, 2, 2))
    assert game.hand(1)["winners"] == [2, 2]
    rows = Page.open(client, game.link("watch")["url"]).soup.select(".seats tbody tr")
    assert [row.select(".box")[1].get_text() for row in rows] == ["0", "0", "2", "0"]


@pytest.mark.parametrize(
    ("refused", "code"),
    [
        (trick(1, 1, 0), "conflict"),
        (trick(1, 3, 0), "out-of-turn"),
        (trick(1, 4, 0), "out-of-range"),
        (trick(2, 1, 0), "out-of-turn"),
        (trick(1, 2, 9), "out-of-range"),
    ],
)
def test_a_trick_has_one_winner_in_its_turn(api, refused, code):
    game = api.start(top=3)
    assert game.refusal(trick(1, 1, 2))["code"] == "out-of-turn"
    game.enter(whole(1, [1, 1, 0, 0], NO_TRICKS), trick(1, 1, 2))
    assert game.refusal(refused)["code"] == code


def test_ending_early_says_that_an_open_hands_penalty_counts(api, phone):
    game = api.start(top=2)
    game.enter(sweep(1, 2), bid(2, 1, 0), adjust(2, 0, 25))
    page = Page.open(phone, f"{game.url}end/")
    assert "only its penalties and bonuses will count" in page.text()
    result = page.press("End the game")
    assert result.text("h1") == "Alice wins by 15"
    # The chart names its lines from the top down.
    assert result.text("#result svg").endswith("Alice Ben Cara Dev")
    assert Page.open(phone, f"{game.url}sheet/").texts(".sheet tfoot td")[0] == "25"


def test_a_penalty_and_a_bonus_that_cancel_leave_no_mark(api, phone):
    game = api.start(top=2)
    game.enter(sweep(1, 2), adjust(1, 1, 5), adjust(1, 1, -5))
    assert Page.open(phone, f"{game.url}sheet/").texts(".sheet tbody .cell")[1] == "0 10"


def test_the_rules_tab_has_the_hands_as_they_now_are(api, phone):
    game = api.start(preset="wizard")
    refused = Page.open(phone, f"{game.url}join/").press("Deal them in", name="Edie")
    rules = refused.press("smaller hands").text(".panel-rules")
    assert "1 up to 15" not in rules
    assert "15 hands: 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 12, 12, 12" in rules
    for printed in (f"{game.url}print/", f"{game.url}print/?blank"):
        page = Page.open(phone, printed)
        assert page.texts("tbody th")[-4:] == ["12"] * 4
        assert "Edie" in page.texts("thead th")


@pytest.mark.parametrize(("points", "total"), [(50, 50), (0, 10)])
def test_someone_who_comes_back_has_the_points_that_were_given(api, phone, points, total):
    game = api.start(top=3)
    game.enter(sweep(1, 3), entry("leave", hand=2, seat=1))
    page = Page.open(phone, f"{game.url}join/")
    for _ in range(2):
        page.press("Deal them in", name="ben", points=points)
    assert (game.totals, game.hand(2)["order"]) == ([0, total, 10, 10], [1, 2, 3, 0])


@pytest.mark.parametrize("form", ["join", "leave"])
def test_nobody_comes_or_goes_while_the_last_hand_is_counted(api, phone, form):
    game = api.start(ladder=[2])
    game.enter(whole(1, [0] * 4, NO_TRICKS), tricks(1, 0, 1))
    page = Page.open(phone, f"{game.url}{form}/")
    assert "Go back and score it" in page.text()
    assert not page.soup.select("main form")


def test_a_guest_finds_the_way_back_and_is_offered_known_names(api, club, client):
    club.result(Edie=2, Alice=1)
    game = club.start(["Alice", "Ben"])
    link = game.link("score")
    table = Page.open(client, link["url"])
    assert table.follow("Someone joins").texts("#names-to-tap button") == ["Edie"]
    assert Page.open(client, "/").follow("Hand 1").url == game.url
    game.revoke(link)
    assert not Page.open(client, "/").soup.select(".game-card")


def test_three_teams_are_placed_one_two_three(api, phone):
    game = api.start(list("ABCDEF"), teams="opposite")
    players = game.enter(entry("result", totals=[30, 20, 10] * 2))["players"]
    assert [player["place"] for player in players] == [1, 3, 5] * 2
    assert [player["team_place"] for player in players] == [1, 2, 3] * 2
    places = Page.open(phone, game.url).texts("#result .standings td:first-child")
    assert places == ["1", "1", "2", "2", "3", "3"]
