import pytest

from scorekeeper.exchange.reading import Choices, Column, Layout, Mend
from scorekeeper.rules.errors import InvalidError
from tests.exchange.clubs import send
from tests.exchange.saving import as_xlsx, essentials, expected, read, refusal, sample

BROKEN = "Date,Al,Bo,Pot\n13 Jan,54,4l,3\n2025-01-20,44,51,3\nAverage,49,46,3\n"


def test_a_program_sees_every_problem_and_mends_them(club, api):
    refused = send(api, f"{club.path}imports/", BROKEN).json()["detail"]
    assert ("13 Jan" in refused, "4l" in refused) == (True, True)
    batch = api.client.generic("POST", f"/api/v1/{club.path}imports/?mend=true", BROKEN).json()
    assert [(one["row"], one["column"]) for one in batch["error"]["problems"]] == [(2, 0), (2, 2)]
    mends = [{"row": 2, "column": 0, "to": "2025-01-13"}, {"row": 2, "column": 2, "to": "41"}]
    api.ok("put", f"{club.path_of(batch)}corrections/", {"choices": {"mends": mends}})

    [table] = api.ok("get", f"{club.path_of(batch)}sheet/")["tables"]
    assert [column["role"] for column in table["columns"]] == ["date", "total", "total", "left-out"]
    assert [row["taken"] for row in table["rows"]] == ["headings", "game", "game", "left-out"]
    assert [cell["state"] for cell in table["rows"][1]["cells"]] == [*["used"] * 3, "left-out"]
    assert club.store(batch).json()["done"] == 2


def test_headings_that_arent_known_are_given_their_meanings():
    rows = sample("long.csv")
    rows[0] = ["Jour", "Joueur", "Donne", "Cartes", "Annonce", "Plis", "Marque"]
    roles = ["player", "hand", "cards", "bid", "tricks", "points"]
    mends = tuple(Mend(role, column=at) for at, role in enumerate(roles, 1))
    assert essentials(read(rows, mends=mends)) == expected("long.csv")


def test_a_column_belongs_to_the_name_above_it_on_every_worksheet():
    def game(first):
        return [["", first, "", "Bo"], ["Cards", *["pari", "plis"] * 2], [2, 1, 1, 0, 1]]

    mends = tuple(Mend(role, column=at) for at, role in enumerate(["bid", "tricks"] * 2, 1))
    reading = read(as_xlsx({"One": game("Al"), "Two": game("Cy")}), mends=mends)
    assert [game.players for game in reading.games] == [("Al", "Bo"), ("Cy", "Bo")]


def test_columns_pointed_out_over_no_scores_are_refused():
    layout = Layout(1, (Column(1, "total", "Al"), Column(2, "total", "Bo")))
    assert refusal("a,b,c\nd,e,f\n", layout=layout).code == "no-games"


def test_a_table_is_left_out_with_one_mend():
    sheet = "Date,Al,Bo\n2025-01-13,54,41\n\nDate,Al,Bo\n2025-01-13,1,2\n"
    reading = read(sheet, mends=(Mend("table-left-out", row=4),))
    assert (len(reading.games), reading.questions) == (1, ())


def test_a_row_that_was_taken_for_a_footer_is_read():
    sheet = "Date,Al,Bo\n2025-01-13,54,41\n2025-01-20,44,51\n,49,46\n"
    assert read(sheet, mends=(Mend("scores", row=4),)).games[2].totals == (49, 46)


@pytest.mark.parametrize(
    "mend",
    [
        {"to": "bid"},
        {"row": 1},
        {"row": 1, "to": "bid"},
        {"column": 1, "to": "scores"},
        {"row": 0, "column": 1, "to": ""},
        {"row": 1, "column": 1000, "to": ""},
        {"row": 1, "column": 1, "to": "", "alike": 1},
    ],
)
def test_a_mend_that_makes_no_sense_is_refused(mend):
    with pytest.raises(InvalidError):
        Choices.from_json({"mends": [mend]})
