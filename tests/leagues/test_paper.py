import pytest

from scorekeeper.games.models import Game
from scorekeeper.leagues.models import Player
from tests.support.pages import Page


def rows(**totals):
    typed = {f"name-{row}": name for row, name in enumerate(totals)}
    return typed | {f"total-{row}": total for row, total in enumerate(totals.values())}


def paper(club, phone):
    return Page.open(phone, f"{club.url}games/paper/")


@pytest.fixture
def typed(club):
    """Totals for three of the league's players."""
    totals = {"Al": 10, "Bo": 20, "Cy": 99}
    ids = {name: club.ok("post", "players/", {"name": name})["id"] for name in totals}
    return {f"total-{ids[name]}": total for name, total in totals.items()}


def test_a_player_who_retired_while_the_form_was_open_keeps_their_total(club, phone, typed):
    form = paper(club, phone)
    club.ok("patch", f"players/{club.player('Cy')}/", {"retired": True})
    assert form.press("Add", **typed).text("h1") == "Cy wins by 79"


def test_the_total_of_a_player_who_was_merged_meanwhile_waits_for_a_name(club, phone, typed):
    form, cyril = paper(club, phone), club.ok("post", "players/", {"name": "Cyril"})
    club.ok("post", f"players/{club.player('Cy')}/merge/", {"into": cyril["id"]})
    asked = form.press("Add", **typed)
    assert "merged or deleted meanwhile" in asked.text()
    assert asked.press("Add", **{"name-0": "Cyril"}).text("h1") == "Cyril wins by 79"


def test_a_whole_table_of_new_names_fits(club, phone):
    form = paper(club, phone)
    assert len(form.soup.select("input[name^=name-]")) == 12
    form.press("Add", **rows(**{f"P{n}": n for n in range(12)}))
    assert len(club.rows()) == 12


def test_a_large_league_lists_those_who_played_lately_and_takes_any_name(club, phone):
    Player.objects.bulk_create(
        Player(league_id=club.id, name=f"P{n}", key=f"p{n}") for n in range(1099)
    )
    zoe = club.ok("post", "players/", {"name": "Zoe"})["id"]
    club.result(Zoe=2, P1=1)
    form = paper(club, phone)
    assert "Zoe" in form.texts("label")
    assert form.soup.select_one('datalist [value="P999"]')
    assert form.press("Add", **rows(p999=7), **{f"total-{zoe}": 5}).text("h1") == "P999 wins by 2"
    assert Player.objects.count() == 1100


@pytest.mark.parametrize("teams", ["opposite", [[0, 2], [1, 3]]])
def test_partners_are_known_by_their_totals(club, phone, teams):
    club.ok("patch", body={"house_rules": {"teams": teams}})
    paper(club, phone).press("Add", **rows(A=50, B=50, C=20, D=20))
    assert Game.objects.get().rules["teams"] == [[0, 1], [2, 3]]
    assert club.column("points") == {"A": 2, "B": 2, "C": 0, "D": 0}


def test_the_form_asks_for_teams_that_the_totals_do_not_show(club, phone):
    club.ok("patch", body={"house_rules": {"teams": "opposite"}})
    asked = paper(club, phone).press("Add", **rows(A=5, B=5, C=5, D=5, E=1, F=1))
    assert "Choose the teams" in asked.text()

    def teams(letters):
        return {f"team-{row}": letter for row, letter in enumerate(letters)}

    assert "share one total" in asked.press("Add", **teams("ABCABC")).text()
    asked.press("Add", **teams("ABBACC"))
    assert Game.objects.get().rules["teams"] == [[0, 3], [1, 2], [4, 5]]


def test_a_table_that_the_leagues_teams_do_not_fit_plays_alone(club, phone):
    club.ok("patch", body={"house_rules": {"teams": "opposite"}})
    paper(club, phone).press("Add", **rows(A=5, B=5, C=1))
    assert Game.objects.get().rules["teams"] is None
