"""A change of rules, through the API and the page. tests/rules/ has what it does to a sheet."""

import json

import pytest

from scorekeeper.games.models import Game
from scorekeeper.rules.judge.rules import MOST_CHANGES
from tests.support.entries import adjust, bid, entry, extra, sweep, undo
from tests.support.pages import Page


def change(**changes):
    return entry("rules", changes=changes)


def test_the_sheet_is_scored_again_and_undo_takes_that_back(api):
    game = api.start(ladder=[2, 2, 2])
    game.enter(sweep(1, 2), wizard := change(scoring="wizard"), sweep(2, 2))
    assert game.totals == [-40, 40, 40, 40]
    assert game.get()["rules"]["scoring"]["missed"] == "-10 * off"
    stored = Game.objects.get(pk=game.id)
    assert (stored.replay(), stored.rules["scoring"]["missed"]) == (stored.sheet, "0")

    game.enter(undo(wizard))
    assert game.totals == [0, 20, 20, 20]
    stored = Game.objects.get(pk=game.id)
    assert stored.replay() == stored.sheet


def test_more_hands_cannot_be_undone_once_one_is_played(api):
    game = api.start(ladder=[1])
    game.enter(sweep(1, 1), longer := change(ladder=[1, 2]), bid(2, 1, 0))
    assert game.refusal(undo(longer))["status"] == 409


def test_an_old_penalty_can_be_undone_across_a_change(api):
    game = api.start(ladder=[2, 2])
    game.enter(sweep(1, 2), penalty := adjust(1, 1, -3), change(scoring="wizard"))
    game.enter(undo(penalty))
    assert game.totals == [-20, 20, 20, 20]
    game.enter(undo())
    assert game.totals == [0, 10, 10, 10]


@pytest.mark.parametrize(
    ("changes", "status"),
    [({"top": 3}, 409), ({"scoring": "mine"}, 400), ({"colour": 1}, 400), ("wizard", 400)],
)
def test_a_refused_change_changes_nothing(api, changes, status):
    game = api.start(top=2)
    game.enter(bid(1, 0, 1))
    assert game.refusal(entry("rules", changes=changes))["status"] == status


def test_a_game_takes_only_so_many_changes(api):
    game = api.start(ladder=[1])
    game.enter(*(change(all_bonus=n + 1) for n in range(MOST_CHANGES)))
    assert game.refusal(change(hook=False))["status"] == 413


def test_a_scoring_link_changes_the_rules_only_while_the_game_is_played(api, client):
    game = api.start(ladder=[1])
    client.get(game.link("score")["url"])

    def refusal(one):
        body = json.dumps({"gestures": [[one]]})
        return client.post(f"{game.url}pad/", body, "application/json").json()["refusal"]

    wizard = change(scoring="wizard")
    assert refusal(wizard) is None
    game.enter(sweep(1, 1))
    for one in (change(scoring="plump"), undo(wizard)):
        assert refusal(one)["code"] == "forbidden"
    assert client.get(f"{game.url}rules/change/").url == game.url
    assert game.totals == [-10, 20, 20, 20]


@pytest.fixture
def to_change(client):
    def open_page(game):
        client.get(game.link("score")["url"])
        return Page.open(client, f"{game.url}rules/change/")

    return open_page


@pytest.mark.parametrize(("ladder", "cards"), [("down", [4, 3, 2, 1, 2]), ("up", [1, 2, 3, 4, 3])])
def test_a_game_that_was_cut_short_goes_on_along_its_ladder(api, to_change, ladder, cards):
    game = api.start(ladder=ladder, top=4)
    for by in (-3, 1, 3):
        to_change(game).press("Change the rules", longer_by=by)
    assert game.column("cards") == cards


def test_a_length_that_no_longer_fits_is_not_swapped_for_another(api, to_change):
    game = api.start(top=4)
    page = to_change(game).press("Change the rules", ladder="down", longer_by=-5)
    assert "That length no longer fits" in page.text("#outcome")
    assert page.text("#length [selected]") == "As it is: 4 hands"
    page.press("Change the rules")
    assert game.column("cards") == [4, 3, 2, 1]


def test_renaming_an_extra_that_was_counted_gets_a_warning(api, to_change):
    game = api.start(extras=[{"name": name, "points": 5, "most": 1} for name in ("Jokr", "Ace")])
    game.enter(sweep(1, 10), extra(1, 0, "Jokr", 1), extra(1, 0, "Ace", 0))
    page = to_change(game).press("Show the totals", extra_0_name="Joker", extra_1_name="King")
    (warning,) = page.texts("#outcome .notice")
    assert warning.startswith("“Jokr” is on the sheet, and will no longer score.")
