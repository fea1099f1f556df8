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
    ],
)
def test_a_list_reads_the_same_wherever_it_was_copied_from(text):
    assert read_list(text, in_pairs=False) == [["Alan"], ["Bev J"], ["Cara"]]


@pytest.mark.parametrize("text", ["Smith, Alan\nJones, Bev", "Alan\tSmith\nBev\tJones"])
def test_names_in_two_parts_are_not_taken_for_twice_the_players(text):
    with pytest.raises(InvalidError, match="could be one player or two"):
        read_list(text, in_pairs=False)


def test_a_pair_has_a_line():
    pairs = read_list("1. Alan & Bev\n2. Cara and Dev\n3\tEdie\tFay", in_pairs=True)
    assert pairs == [["Alan", "Bev"], ["Cara", "Dev"], ["Edie", "Fay"]]
