"""teams.sql is what release 0.1.0 added to its stored site for GAMES and a halted restore."""

import json
import sqlite3
from collections import defaultdict
from contextlib import closing
from pathlib import Path

import pytest
from openskill.models import BradleyTerryFull

from tests.hosting.test_killed_jobs import wait_until
from tests.support.server import LiveApi, Server

STORED = Path(__file__).parent / "stored" / "0.1.0"
# Each game's totals by team. In the last, partners A and C ended on different totals.
GAMES = [
    {"A": 9, "B": 5, "C": 1},
    {"AD": 30, "BE": 20, "CF": 10},
    {"AD": 5, "BE": 5, "CF": 1},
    {"A": 9, "BD": 7, "C": 2},
]


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    """The old database lies in the data folder, and the new version is simply started."""
    folder = tmp_path_factory.mktemp("site")
    (folder / "data").mkdir()
    with closing(sqlite3.connect(folder / "data" / "scorekeeper.sqlite3")) as old:
        for part in ("site.sql", "teams.sql"):
            old.executescript((STORED / part).read_text())
    with Server(folder, DATABASE_URL="") as server:
        yield server


def select(server, query):
    with closing(sqlite3.connect(server.folder / "data" / "scorekeeper.sqlite3")) as database:
        return database.execute(query).fetchall()


def ratings():
    model = BradleyTerryFull()
    rated = defaultdict(model.rating)
    for game in GAMES:
        teams = model.rate(
            [[rated[name] for name in team] for team in game], scores=[*game.values()]
        )
        for names, team in zip(game, teams, strict=True):
            rated.update(zip(names, team, strict=True))
    return {name: rating.ordinal() for name, rating in rated.items()}


def test_stored_team_games_are_placed_and_rated_as_teams_with_no_command(upgraded):
    api = LiveApi(upgraded, json.loads((STORED / "expected.json").read_text())["token"])
    [league] = (one for one in api.ok("get", "leagues/")["results"] if one["name"] == "Partners")
    rows = api.ok("get", f"leagues/{league['id']}/standings/")["rows"]
    assert {row["name"]: row["rating"] for row in rows} == pytest.approx(ratings())
    assert {row["name"]: (row["form"], row["points"]) for row in rows} == {
        "A": ([1, 1, 1, 1], 11.5),
        "B": ([2, 2, 1, 2], 8.5),
        "C": ([3, 3, 3, 3], 4),
        "D": ([1, 1, 2], 7.5),
        "E": ([2, 1], 4.5),
        "F": ([3, 3], 2),
    }

    placed = "SELECT game_id, team, team_place, teams, teams_tied FROM standings_result"
    migrated = sorted(select(upgraded, placed))
    assert upgraded.run("rebuild").returncode == 0
    assert sorted(select(upgraded, placed)) == migrated


def test_only_a_league_that_was_out_of_sight_is_cleared_away(upgraded):
    leagues = "SELECT name, state FROM leagues_league"
    wait_until(lambda: "Half restored" not in dict(select(upgraded, leagues)))
    assert {state for _name, state in select(upgraded, leagues)} == {"open"}
    assert "Partners" in dict(select(upgraded, leagues))
