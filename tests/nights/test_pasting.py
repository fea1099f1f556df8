import pytest

from scorekeeper.nights.pasting import read_list
from scorekeeper.rules.errors import InvalidError


@pytest.mark.parametrize(
    "text",
    [
        "Alan\r\n\r\n Bev J \r\nCara\r\n",
        "\ufeffAlan, Bev J & Cara",
        "1.\u2060 \u2060Alan\n2.Bev J\n3 - Cara\n4.",
        "Coming on Thursday:\n• Alan\n-Bev J\n* Cara",
        "No.\tName\tEmail\n1\tAlan\talan@example.com\n2\tBev J\t\n3\tCara\t01632 960123",
        '"Spieler";\n"Alan";\n"Bev J";\n"Cara";',
        "Alan <alan@example.com>; Bev J <bev.j@example.com>; Cara (cara@example.com)",
        "Alan +44 1632 960123\nBev J - bev@example.com\nCara\t(01632) 960124",
        "Alan: 01632 960123, alan@example.com\n01632 960124 Bev J\nCara",
        "Thursday at 7:30: Alan, Bev J and Cara",
        "Pub night\nThe Crown, 12 March\n\nNo.;Name\n1;Alan\n2;Bev J\n3;Cara",
        "```csv\nsep=;\nAlan\nBev J\nCara\n```",
        "✅ Alan\n@Bev J\n3. Cara ✔\ufe0f",
    ],
)
def test_a_list_reads_the_same_wherever_it_was_copied_from(text):
    assert read_list(text, in_pairs=False) == [["Alan"], ["Bev J"], ["Cara"]]


@pytest.mark.parametrize("text", ["Smith, Alan\nJones, Bev", "Alan\tSmith\nBev\tJones"])
def test_names_in_two_parts_are_not_taken_for_twice_the_players(text):
    with pytest.raises(InvalidError, match="could be one player or two"):
        read_list(text, in_pairs=False)


def test_a_tables_other_columns_are_not_taken_for_players():
    with pytest.raises(InvalidError, match="only the column of names"):
        read_list("Name\tEmail\tPaid\nAlan\talan@example.com\tyes\nBev\t\t", in_pairs=False)


def test_couples_are_two_players_each_in_a_game_without_teams():
    couples = read_list("Alan and Bev\nCara + Dev", in_pairs=False)
    assert couples == [["Alan"], ["Bev"], ["Cara"], ["Dev"]]


def test_a_pair_has_a_line():
    pairs = read_list("1. Alan & Bev\n2. Cara and Dev\n3\tEdie\tFay", in_pairs=True)
    assert pairs == [["Alan", "Bev"], ["Cara", "Dev"], ["Edie", "Fay"]]
