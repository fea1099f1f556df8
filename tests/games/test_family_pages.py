"""House rules and the wider family on the pages, with no JavaScript."""

import json

import pytest

from scorekeeper.games.models import Game
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.table_rules import read_rules
from tests.support.entries import FOUR, bid, extra, sweep, whole
from tests.support.pages import Page

NEW = "/games/new/"


def deal(client, url=NEW, **typed):
    return Page.open(client, url).press("Deal", **{"player": FOUR, **typed})


def latest_rules():
    return Game.objects.latest("created_at").sheet.rules


@pytest.mark.parametrize("preset", PRESETS)
def test_picking_a_preset_gives_its_rules_for_that_many_players(phone, preset):
    deal(phone, preset=preset, player=list("ABCDE"))
    assert latest_rules() == read_rules({"preset": preset}, 5)
    deal(phone, player=list("ABC"))
    assert latest_rules() == read_rules({"preset": preset}, 3)


def test_every_house_rule_can_be_set_and_is_remembered(phone):
    typed = {"bottom": 2, "step": 2, "top_repeats": 2, "bottom_each": "on", "hook_from": 3}
    typed |= {"bidding": "dealer-first", "zero_limit": 0, "tie_break": "extra-hand", "target": 90}
    typed |= {"streak_length": 3, "streak_made": 5, "teams": "own", "team_list": "1 2, 3 4"}
    typed |= {"extras": "Old maid, −5, 1\r\nAce 2 4", "suits": "own", "colours": ["red", "blue"]}
    deal(phone, **typed, endless="on", board="on")
    rules = latest_rules()
    assert rules.changes(4) == {
        "preset": "oh-hell",
        "bottom": 2,
        "step": 2,
        "top_repeats": 2,
        "bottom_repeats": "players",
        "hook_from": 3,
        "bidding": "dealer-first",
        "zero_limit": 0,
        "tie_break": "extra-hand",
        "target": 90,
        "streak": {"length": 3, "made": 5, "missed": 0},
        "teams": [[0, 1], [2, 3]],
        "extras": [
            {"name": "Old maid", "points": -5, "most": 1},
            {"name": "Ace", "points": 2, "most": 4},
        ],
        "endless": True,
        "board": True,
        "suits": ["red", "blue"],
    }
    deal(phone)
    assert (Game.objects.count(), latest_rules()) == (2, rules)


def test_a_presets_repeats_can_be_turned_off(phone):
    deal(phone, f'{NEW}?rules={{"preset":"plump"}}', bottom_each="", top=2)
    assert latest_rules().sizes == (2, 1, 2)


def test_partners_sit_opposite_however_many_play(phone):
    deal(phone, teams="opposite")
    deal(phone, player=list("ABCDEF"))
    assert latest_rules().teams == ((0, 3), (1, 4), (2, 5))


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ({"teams": "opposite", "player": list("ABCDE")}, "needs 4, 6"),
        ({"teams": "own", "team_list": "Alice and Ben"}, "such as: 1 2, 3 4"),
        ({"teams": "own", "team_list": "1 2, 3 9"}, "exactly one"),
        ({"extras": "Joker"}, "needs a name, its points"),
        ({"streak_made": 5}, "give both"),
        ({"suits": "own"}, "Choose the pack's colours"),
        ({"saboteur_points": 4}, "one of the extras"),
    ],
)
def test_bad_house_rules_are_explained(phone, typed, says):
    assert says in deal(phone, **typed).text("#read-back")


@pytest.mark.parametrize("rules", ["{", "[]", json.dumps({"preset": "bridge"})])
def test_a_broken_link_to_rules_leads_to_the_usual_set_up(phone, rules):
    assert "can't be read" in Page.open(phone, f"{NEW}?rules={rules}").text()


def test_seven_seals_is_counted_and_corrected_in_a_form(api, phone):
    game = api.start(preset="seven-seals")
    form = Page.open(phone, game.url).follow("Count the hand")
    table = form.press("Save", **{"extra0-0": 2, "extra1-1": 1, "saboteur": 2})
    assert (table.text(".keypad h2"), game.totals) == ("Hand 2", [4, 3, 3, 0])
    Page.open(phone, f"{game.url}hands/1/").press("Save", saboteur=-1)
    assert game.totals == [4, 3, 0, 0]
    assert "Cara is the saboteur" in Page.open(phone, f"{game.url}history/").text()


def test_rage_extras_without_javascript(api, phone):
    game = api.start(preset="rage")
    game.enter(whole(1, [10, 0, 0, 0], [None] * 4))
    Page.open(phone, game.url).follow("Extras").press("Save", **{"extra1-0": 1}).key(10).key(
        "confirm"
    )
    assert game.totals == [15, 10, 10, 10]
    assert Page.open(phone, game.url).texts(".sheet tbody td")[0] == "10 15 −5"


def test_both_forbidden_bids_can_be_recorded_anyway(api, phone):
    game = api.start(top=5, zero_limit=0)
    game.enter(*(bid(1, seat, 1) for seat in range(3)))
    table = Page.open(phone, game.url)
    assert table.texts(".key.hooked") == ["0 no zero", "2 the hook"]
    table.press("Record 0 anyway")
    assert game.hand(1)["flags"] == ["zero-limit"]


def test_the_winner_on_the_board_can_be_named_afterwards(api, phone):
    game = api.start(preset="canyon")
    game.enter(sweep(1, 8))
    result = Page.open(phone, game.url).follow("End the game").press("End the game", winner=-1)
    assert game.get()["status"] == "ended"
    assert result.follow("Name the winner").press("End", winner=3).text("h1") == "Dev wins"


def test_our_rules_name_the_teams_and_the_suits(api, phone):
    game = api.start(suits="swiss", trumps=["clubs"], teams=[[0, 2], [1, 3]])
    page = Page.open(phone, game.url).follow("Rules")
    assert "Alice and Cara; Ben and Dev" in page.text(".panel-rules")
    assert page.text("#trump") == "Acorns"


@pytest.mark.parametrize("preset", ["seven-seals", "canyon", "rage", "stichasaega"])
def test_what_a_link_opens_shows_each_kind_of_game(api, client, preset):
    game = api.start(preset=preset)
    for one in game.get()["rules"]["extras"]:
        game.enter(*(extra(1, seat, one["name"], 1) for seat in range(4)))
    url = game.link("watch")["url"]
    assert Page.open(client, url).texts(".seats bdi")
    for part in ("screen/", "print/", "sheet.png", "result.png"):
        assert client.get(url + part).status_code == 200
