"""Each folder in stored/ is a site as one release wrote it, what its API said, and an export.

Add a folder for a release that stores something new. Never change one.
"""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from scorekeeper.exchange.reading import read_sheet
from tests.support.server import LiveApi, Server

RELEASES = sorted((Path(__file__).parent / "stored").iterdir())
# 0.1.0 placed and rated partners one by one. Its site's last game is between two teams.
CORRECTIONS = {
    "0.1.0": {
        "Alice": {"rating": 5.03651153},
        "Cara": {"rating": 2.24707437},
        "Ben": {"rating": -1.33798193, "form": [4, 1, 2]},
        "Dev": {"rating": -0.64047324, "form": [2, 3, 2]},
    }
}


def holds(now, then):
    """A later release may say more, but not less or otherwise."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == (pytest.approx(then) if isinstance(then, float) else then)


def correct(release, replies):
    """Put right what a release got wrong."""
    [table] = (reply for path, reply in replies.items() if path.endswith("standings/"))
    for row in table["rows"]:
        row.update(CORRECTIONS.get(release.name, {}).get(row["name"], {}))


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_a_site_from_an_earlier_release_opens_whole(release, tmp_path):
    expected = json.loads((release / "expected.json").read_text())
    correct(release, expected["replies"])
    with closing(sqlite3.connect(tmp_path / "old.db")) as old:
        old.executescript((release / "site.sql").read_text())
    server = Server(tmp_path, DATABASE_URL="")
    assert server.run("restore", tmp_path / "old.db").returncode == 0
    with server:
        api = LiveApi(server, expected["token"])
        for _as_stored_then_replayed in range(2):
            for path, then in expected["replies"].items():
                assert holds(api.ok("get", path), then), path
            assert server.run("rebuild").returncode == 0
        assert server.request("GET", expected["watch"])[0] == 200


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_an_earlier_releases_spreadsheet_keeps_its_rules(release):
    reading = read_sheet((release / "games.csv").read_bytes())
    assert reading.warnings == ()
    assert all(game.transcript for game in reading.games)
