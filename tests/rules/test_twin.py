"""static/rules/ says what Python says, after every entry."""

import re
import shutil
from collections import Counter

import pytest

from scorekeeper.rules import cells, limits, values
from scorekeeper.rules.entry_json import KINDS
from scorekeeper.rules.house import RULES, hook, streak
from scorekeeper.rules.settings import SETTINGS
from tests.support import twin

GAMES, BATCH = 2000, 250
REFUSALS = {"invalid", "game-over", "out-of-turn", "out-of-range", "conflict"}
REFUSALS |= {"hook", "zero-limit", "tricks-total"}


@pytest.mark.parametrize("first", range(0, GAMES, BATCH))
def test_seeded_games_agree_after_each_entry(first):
    games = [twin.play(seed) for seed in range(first, first + BATCH)]
    assert twin.differences(games)[:3] == []

    steps = Counter((one["entry"]["kind"], one["outcome"]) for g in games for one in g["steps"])
    assert {kind for kind, outcome in steps if outcome == "written"} == set(KINDS)
    assert {outcome for _kind, outcome in steps} == {"written", "no news", *REFUSALS}
    in_force = {name for game in games for name in game["state"]["plan"]["house"]}
    assert in_force == {rule.__name__ for rule in RULES}


def test_the_games_try_every_setting():
    assert twin.CHOICES.keys() == SETTINGS.keys()


def first_found(rules=twin.RULES):
    """Play no more of the same games than it takes."""
    batches = ([*map(twin.play, range(first, first + 40))] for first in range(0, GAMES, 40))
    return next(filter(None, (twin.differences(games, rules) for games in batches)), [])


@pytest.mark.parametrize(
    ("file", "right", "wrong"),
    [
        ("house/hook.js", "cards >= rules.hookFrom", "cards > rules.hookFrom"),
        ("house/streak.js", "!one.streaks[seat] && ", ""),
        ("judge/checks.js", "standing != null && !correct", "false"),
        ("rewinding.js", "back: difference(runOn(written, sheet), sheet)", "back: []"),
        ("cells.js", "made && result === bid", "made"),
    ],
)
def test_a_fault_planted_on_the_phone_is_found(tmp_path, file, right, wrong):
    planted = shutil.copytree(twin.RULES, tmp_path / "rules")
    (planted / file).write_text((planted / file).read_text("utf-8").replace(right, wrong), "utf-8")
    found = first_found(planted)
    assert found
    assert not any("error" in one for one in found)


@pytest.mark.parametrize(
    ("owner", "name", "wrong"),
    [
        (hook.Hook, "check", lambda *_given: None),
        (streak.Streak, "score", lambda _self, _hand, _seat, points: points),
        (cells, "result_mark", str),
    ],
)
def test_a_fault_planted_in_python_is_found(monkeypatch, owner, name, wrong):
    monkeypatch.setattr(owner, name, wrong)
    assert first_found()


def test_the_limits_are_the_same():
    found = dict(re.findall(r"const (\w+) = (\d+)", (twin.RULES / "limits.js").read_text()))
    assert found
    assert found == {name: str((vars(values) | vars(limits))[name]) for name in found}


def test_the_phones_rules_know_no_page_and_no_storage():
    sources = [path.read_text("utf-8") for path in twin.RULES.rglob("*.js")]
    assert sources
    assert not re.findall(
        r"\b(?:document|window|navigator|\w+Storage)\b|/pad/|/lib/", "".join(sources)
    )
