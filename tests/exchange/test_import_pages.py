from datetime import date

import pytest

from tests.exchange.made_up import years_of_scores
from tests.support.pages import Page


@pytest.fixture
def paste(club, phone):
    start = Page.open(phone, f"/{club.path}more/").follow("Import a spreadsheet")
    return lambda cells: start.press("Read the scores", cells=cells)


def test_a_change_is_shown_before_it_is_stored(club, paste):
    page = paste("Date\t<b>Al</b>\tBen\n01/02/2025\t4\t1\n")
    assert "<b>Al</b> 4" in page.text(".read-game")
    assert "month comes first" in page.press("Import").text(".notice.error")
    page = page.press("Import", date_order="month-first", **{"player-1": "Benny"})
    assert "2 Jan 2025" in page.text(".read-game")
    assert club.games == []
    page = page.press("Import")
    assert page.text(".notice") == "1 game was imported."
    [game] = club.games
    assert (game.played_on, game.sheet.names) == (date(2025, 1, 2), ["<b>Al</b>", "Benny"])
    assert "Undone" in page.press("Remove these games").text(".menu")
    assert (club.games, club.players) == ([], [])


def test_columns_are_pointed_out(club, paste):
    page = paste("v;w;x;y;z\n2;1;1;0;1\n1;0;0;0;1\n")
    assert "isn't recognised" in page.text(".notice")
    roles = {f"role-{n}": role for n, role in enumerate(["cards", *["bid", "tricks"] * 2])}
    assert "one meaning" in page.press("Read it this way", **roles).text(".notice.error")
    whose = {f"whose-{n}": name for n, name in enumerate(["Al", "Al", "Ben", "Ben"], 1)}
    page = page.press("Read it this way", **roles, **whose)
    page = page.press("Apply", scoring="own", made="7", missed="-1", undated="2025-03-04")
    page.press("Import")
    assert list(club.games[0].sheet.totals) == [14, -2]


def test_turning_the_page_keeps_changes(club, paste):
    page = paste(years_of_scores(26, sizes=[2]).decode()).press("Next", **{"skip-1": "on"})
    assert (page.text("h2"), len(page.texts(".read-game"))) == ("25 new games", 1)


def test_a_bad_formula_or_no_file_says_what_to_do(paste):
    assert "Choose a file or paste cells" in paste("").text()
    page = paste("Date,Al,Ben\n2025-01-01,4,1\n").press("Apply", scoring="own", made="1 +")
    assert page.soup.select_one("#id_scoring[aria-invalid]")
    assert "clear the formulas" in page.press("Apply", scoring="", made="7").text()
