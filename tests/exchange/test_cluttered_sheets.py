"""Whatever surrounds the games on a sheet, they come back, or a question does. Never others."""

import random

import pytest

from scorekeeper.exchange.reading import SheetError
from tests.exchange.layouts import LAYOUTS, cluttered, play
from tests.exchange.saving import as_text, read


def outcome(layout, seed):
    dice = random.Random(f"{layout.__name__} {seed}")
    games = play(dice, dice.randint(1, 4))
    data = as_text(cluttered(dice, games, layout), dice.choice(",;\t"))
    try:
        reading = read(data)
    except SheetError:
        return "asked", data
    found = [(g.played_on, dict(zip(g.players, g.totals, strict=True))) for g in reading.games]
    if reading.questions:
        return "asked", data
    return "right" if found == [(game.day, game.totals) for game in games] else "wrong", data


@pytest.mark.parametrize("layout", LAYOUTS)
def test_known_games_come_back_or_a_question_does(layout):
    outcomes = [outcome(layout, seed) for seed in range(80)]
    assert [data.decode() for verdict, data in outcomes if verdict == "wrong"] == []
    # Asking about everything would be no reader at all.
    assert sum(verdict == "right" for verdict, _data in outcomes) > len(outcomes) / 3
