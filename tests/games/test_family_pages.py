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
    typed |= {"streak_length": 3, "streak_made": 5, "teams": "own"}
    typed |= {"team_0": [0, 1], "team_2": [2, 3], "streak_from": 2, "lost_tricks": 1}
    typed |= {"extra_0_name": "Old maid", "extra_0_points": -5, "times_spades": 2}
    typed |= {"extra_3_name": "Ace", "extra_3_points": 2, "extra_3_supply": 4, "extra_3_made": "on"}
    typed |= {"doubling": "own", "doubling_most": 1, "suits": "own", "colours": ["red", "blue"]}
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
        "streak": {"length": 3, "made": 5, "missed": 0, "from": 2},
        "teams": [[0, 1], [2, 3]],
        "extras": [
            {"name": "Old maid", "points": -5, "most": 1},
            {"name": "Ace", "points": 2, "most": 4, "when": "made", "supply": 4},
        ],
        "lost_tricks": 1,
        "trump_multipliers": {"spades": 2},
        "doubling": {"times": 2, "most": 1},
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
    ("typed", "screen", "says"),
    [
        ({"teams": "opposite", "player": list("ABCDE")}, "teams", "needs 4, 6"),
        ({"teams": "own", "team_0": [0], "team_1": [2]}, "teams", "Pick a team for Ben and Dev"),
        ({"teams": "own", "team_0": [0, 1, 2], "team_1": [2, 3]}, "teams", "exactly one"),
        ({"teams": "own", "team_0": ["Ben"]}, "teams", "Select a valid choice"),
        ({"teams": "own"}, "teams", "Make two teams or more"),
        ({"extra_0_name": "Joker"}, "extras", "Give the points for “Joker”"),
        ({"extra_0_points": 5}, "extras", "Give each extra a name"),
        ({"extra_5_most": 41}, "extras", "less than or equal to 40"),
        ({"streak_made": 5}, "bonuses", "give both"),
        ({"suits": "own"}, "trumps", "Choose the pack's colours"),
        ({"saboteur_points": 4}, "saboteur", "one of the extras"),
        ({"top": 14}, "hands", "at most 13 cards"),
        ({"blind": "on", "blind_cards": 14}, "hands", "at most 13 cards"),
        ({"bottom": 11}, "steps", "can't be larger"),
        ({"zero_limit": -1}, "bidding", "greater than or equal to 0"),
        ({"made_each": 99_999}, "scoring", "beyond ±100,000"),
        ({"made_each": "ten"}, "scoring", "Enter a whole number"),
        ({"made": "10 +"}, "formulas", "can't be read"),
    ],
)
def test_bad_rules_are_explained_and_their_screen_is_open(phone, typed, screen, says):
    page = deal(phone, **typed)
    assert says in page.text("details[open] .problem")
    assert page.soup.select("details[open]")[-1]["id"] == f"screen-{screen}"


def test_a_problem_with_the_players_is_not_covered_by_an_open_row(phone):
    page = deal(phone, player=["Sam", "sam"], top=40)
    assert page.texts("details[open]") == []
    assert "at most 26 cards" in page.text("#said-hands")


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
