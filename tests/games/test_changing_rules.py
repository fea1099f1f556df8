"""A change of rules, through the API and the page. tests/rules/ has what it does to a sheet."""

import json

import pytest

from scorekeeper.games.models import Game
from scorekeeper.rules.judge.rules import MOST_CHANGES
from tests.support.entries import adjust, bid, entry, sweep, undo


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
