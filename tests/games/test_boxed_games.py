import pytest

from scorekeeper.games.models import Game
from tests.support.entries import FOUR
from tests.support.pages import Page


@pytest.mark.parametrize("rules", [{"preset": "canyon"}, {"endless": True}, {"board": True}])
def test_a_game_that_does_not_end_by_itself_says_how_to_finish(api, phone, rules):
    game = api.start(**rules)
    link = Page.open(phone, game.url).soup.select_one(".panel-table .finish a")
    assert (link.text, link["href"]) == ("End the game", f"{game.url}end/")


@pytest.mark.parametrize("rules", [{}, {"endless": True, "target": 500}])
def test_a_game_that_ends_by_itself_keeps_its_table_clear(api, phone, rules):
    assert Page.open(phone, api.start(**rules).url).texts(".finish") == []


@pytest.mark.parametrize(
    ("preset", "suits"), [("wizard", ("red", "blue", "green", "yellow")), ("oh-hell", "french")]
)
def test_the_four_colour_pack_is_wizards_alone(phone, preset, suits):
    Page.open(phone, "/games/new/").press("Deal", player=FOUR, preset=preset, four_colours="on")
    assert Game.objects.get().sheet.rules.suits == suits
    next_time = Page.open(phone, "/games/new/").soup
    assert bool(next_time.select("[name=four_colours][checked]")) == (preset == "wizard")
    checked = next_time.select_one("[name=suits][checked]")["value"]
    assert checked == ("own" if preset == "wizard" else "french")
