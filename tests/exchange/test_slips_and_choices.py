import json
from datetime import date

import pytest

from scorekeeper.exchange.reading import Choices, Column, Layout
from scorekeeper.rules.errors import InvalidError
from scorekeeper.rules.scoring import SCORINGS, Scoring
from tests.exchange.saving import as_xlsx, essentials, expected, read, refusal, sample, slips

AMBIGUOUS = "Date,Alice,Ben\n01/02/2025,10,20\n03/04/2025,30,40\n"


def changed(name, row, column, cell):
    rows = sample(name)
    rows[row - 1][column] = cell
    return rows


@pytest.mark.parametrize(
    ("row", "column", "cell", "warnings"),
    [
        (5, 2, "1", [("tricks-total", 5, None)]),
        (5, 10, "1", [("hook", 5, None)]),
        (14, 3, "47", [("wrong-sum", 14, "Alice")]),
        (6, 3, "13", [("wrong-points", 6, "Alice"), ("wrong-sum", 14, "Alice")]),
    ],
)
def test_a_slip_is_a_warning_by_row(row, column, cell, warnings):
    reading = read(changed("three-columns.csv", row, column, cell))
    assert slips(reading) == warnings
    assert reading.warnings[0].detail.startswith(f"Row {row}")
    assert reading.games[0].recomputed_totals == (46, 42, 42, 55)


def test_a_table_with_no_hook():
    assert read(changed("three-columns.csv", 5, 10, "1"), hook=False).warnings == ()


def test_a_wrong_step_in_a_running_total():
    reading = read(changed("bid-and-running-total.csv", 10, 2, "76"))
    [game] = reading.games
    assert slips(reading) == [("wrong-points", 10, "Alice")]
    assert (game.totals[0], game.recomputed_totals[0], game.hands[-1].tricks[0]) == (76, 75, 1)
    assert (game.scoring, game.scored_with) == (None, SCORINGS["exact-only"])


def test_a_last_hand_with_no_results_is_left_out():
    reading = read([*sample("one-cell.csv")[:-1], [10, 4, "1/", "2/", "0/", "0/"], [11, 3]])
    assert essentials(reading) == expected("one-cell.csv")
    assert slips(reading) == [("unfinished-hand", 11, None)]


def test_numbers_that_go_unread_are_reported():
    rows = [[*row, "7"] for row in sample("long.csv")]
    rows[0][-1] = "Beers"
    reading = read(rows)
    assert essentials(reading) == expected("long.csv")
    assert slips(reading) == [("skipped-column", 1, None)]


def test_a_game_that_is_also_on_a_worksheet_of_results():
    results = [["Date", "Alice", "Ben", "Cara", "Dev"], ["2025-11-06", 33, 32, 51, 31]]
    reading = read(as_xlsx({"Hands": sample("long.csv"), "Results": results}))
    assert [(w.code, w.worksheet) for w in reading.warnings] == [("repeated-game", "Results")]


def test_dates_that_read_either_way_are_a_question():
    reading = read(AMBIGUOUS)
    assert (reading.questions, slips(reading)) == (("date_order",), [("ambiguous-date", 2, None)])
    for order, day in {"day-first": date(2025, 2, 1), "month-first": date(2025, 1, 2)}.items():
        settled = read(AMBIGUOUS, date_order=order)
        assert (settled.games[0].played_on, settled.warnings) == (day, ())


def test_dates_in_both_orders_are_refused():
    assert refusal("Date,Alice,Ben\n13/02/2025,1,2\n02/13/2025,3,4").row == 3


def test_scores_that_could_run_or_not_are_a_question():
    sheet = "Cards,A bid,A won,A score,B bid,B won,B score\n2,1,1,7,0,1,1\n3,2,2,16,0,1,2\n"
    assert read(sheet).questions == ("score_column",)
    assert read(sheet, score_column="running").games[0].totals == (16, 2)
    assert read(sheet, score_column="per-hand").games[0].totals == (23, 3)


def test_a_chosen_scoring_gives_the_recomputed_totals():
    reading = read(sample("three-columns.csv"), scoring=Scoring("1", "0"))
    [game] = reading.games
    assert (game.recorded_totals, game.recomputed_totals) == ((46, 42, 42, 55), (4, 4, 4, 5))
    assert (game.scoring, reading.warnings) == ("exact-only", ())


def test_a_chosen_formula_that_fails():
    error = refusal(sample("one-cell.csv"), scoring=Scoring("1 // bid", "0"))
    assert "divides by zero" in error.detail


def test_an_unknown_layout_can_be_pointed_out():
    rows = sample("long.csv")
    rows[0] = ["Jour", "Joueur", "Donne", "Cartes", "Annonce", "Plis", "Marque"]
    error = refusal(rows)
    assert error.code == "unknown-layout"
    assert error.to_json()["preview"][:2] == [
        {"row": 1, "cells": rows[0]},
        {"row": 2, "cells": rows[1]},
    ]
    roles = ["date", "player", "hand", "cards", "bid", "tricks", "points"]
    layout = Layout(2, tuple(Column(index, role) for index, role in enumerate(roles)))
    assert essentials(read(rows, layout=layout)) == expected("long.csv")


def test_blocks_with_no_names_can_be_pointed_out():
    rows = sample("three-columns.csv")[3:]
    assert refusal(rows).code == "unknown-layout"
    columns = [
        Column(1 + 3 * seat + offset, role, player)
        for seat, player in enumerate(["Alice", "Ben", "Cara", "Dev"])
        for offset, role in enumerate(["bid", "tricks", "points"])
    ]
    layout = Layout(2, (Column(0, "cards"), *columns))
    assert essentials(read(rows, layout=layout)) == expected("three-columns.csv")


@pytest.mark.parametrize(
    "choices",
    [
        Choices(),
        Choices("month-first", "running", SCORINGS["wizard"], False, None, ("Notes",)),
        Choices(
            scoring=Scoring("1", "-1"),
            layout=Layout(3, (Column(0, "total", "Al"), Column(1, "total", "Bo")), "2019"),
        ),
    ],
)
def test_choices_survive_json(choices):
    assert Choices.from_json(json.loads(json.dumps(choices.to_json()))) == choices


@pytest.mark.parametrize(
    "given",
    [
        [],
        {"order": "day-first"},
        {"date_order": "either"},
        {"scoring": "mine"},
        {"layout": {"first_row": 1, "columns": [{"index": 0, "role": "bid"}]}},
        {"layout": {"first_row": 1, "columns": [{"index": -1, "role": "player"}]}},
    ],
)
def test_choices_that_make_no_sense(given):
    with pytest.raises(InvalidError):
        Choices.from_json(given)


@pytest.mark.parametrize(
    ("name", "row", "column", "cell", "player", "cause"),
    [
        ("three-columns.csv", 7, 5, "8", "Ben", "8 tricks"),
        ("three-columns.csv", 7, 4, "4", "Ben", "4 can't be bid"),
        ("three-columns.csv", 7, 4, "-1", "Ben", "can't be a bid"),
        ("three-columns.csv", 7, 4, "1.5", "Ben", "whole number"),
        ("three-columns.csv", 7, 4, "", "Ben", "bid is missing"),
        ("three-columns.csv", 7, 5, "", "Ben", "result is missing"),
        ("three-columns.csv", 7, 6, "#REF!", "Ben", "#REF!"),
        ("three-columns.csv", 7, 0, "41", None, "from 1 to 40"),
        ("one-cell.csv", 3, 2, "2025-01-02", "Alice", "formatted as text"),
        ("long.csv", 11, 3, "6", "Ben", "5 in row 2"),
        ("long.csv", 3, 0, "2025-02-30", None, "isn't a date"),
        ("long.csv", 3, 1, "", None, "needs a name"),
        ("results-only.csv", 2, 1, "1.000", "Alice", "digits alone"),
        ("results-only.csv", 2, 1, "lots", "Alice", "lots"),
    ],
)
def test_an_impossible_value_names_the_row_the_player_and_the_cause(
    *, name, row, column, cell, player, cause
):
    error = refusal(changed(name, row, column, cell))
    assert (error.code, error.row, error.player) == ("impossible", row, player)
    assert cause in error.detail


def test_two_players_of_one_name_are_refused():
    assert refusal(changed("one-cell.csv", 1, 3, "ALICE")).row == 1


def test_a_name_mistyped_in_one_row_is_reported():
    assert slips(read(changed("long.csv", 3, 1, "Alcie"))) == [("split-player", 3, "Alcie")]


def test_a_game_called_final_is_no_row_of_totals():
    header, *rows, _totals = sample("one-cell.csv")
    sheet = [["Game", *header], *([name, *row] for name in ("Semi", "Final") for row in rows)]
    assert [(game.name, len(game.hands)) for game in read(sheet).games] == [
        ("Semi", 9),
        ("Final", 9),
    ]


def test_an_error_cell_is_not_an_absent_player():
    error = refusal(as_xlsx({"Results": changed("results-only.csv", 2, 1, "#REF!")}))
    assert (error.worksheet, error.row, error.player) == ("Results", 2, "Alice")
    assert "#REF!" in error.detail
