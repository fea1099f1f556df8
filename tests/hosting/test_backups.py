import sqlite3
from contextlib import closing
from hashlib import sha256

import pytest

from scorekeeper.hosting import seal
from tests.support.entries import bid
from tests.support.server import Server


@pytest.fixture(scope="module")
def backed_up(tmp_path_factory):
    """A site that was backed up after one bid, while serving, and has had another since."""
    folder = tmp_path_factory.mktemp("backup")
    with Server(folder, DATABASE_URL="") as server:
        game = server.api("scorer@example.com").start()
        game.enter(bid(1, 0, 1))
        assert server.run("backup", folder / "copy.db").returncode == 0
        game.enter(bid(1, 1, 1))
        yield server, game, folder / "copy.db"


def test_nothing_is_overwritten_unless_told(backed_up):
    server, game, file = backed_up
    for command in ("backup", "restore"):
        assert "--overwrite" in server.run(command, file).stderr
    assert game.get()["version"] == 2
    assert server.run("restore", file, "--overwrite").returncode == 0
    assert game.get()["version"] == 1
    assert game.enter(bid(1, 1, 1))["version"] == 2


def test_a_backup_restores_on_another_site(backed_up, tmp_path):
    _, game, file = backed_up
    other = Server(tmp_path, DATABASE_URL="")
    assert other.run("restore", file).returncode == 0
    with other:
        assert other.api("scorer@example.com").ok("get", game.path)["hands"][0]["bids"][0] == 1
    # Once in use, the database no longer matches the backup's checksum, and mustn't keep it.
    assert other.run("backup", tmp_path / "again.db").returncode == 0
    (tmp_path / "third").mkdir()
    third = Server(tmp_path / "third", DATABASE_URL="")
    for copy in (tmp_path / "again.db", tmp_path / "data" / "scorekeeper.sqlite3"):
        assert third.run("restore", copy, "--overwrite").returncode == 0


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[: len(data) // 2],
        lambda data: data.replace(b'"value": 1', b'"value": 0'),
        lambda _: b"",
        lambda _: b"hello",
    ],
    ids=["cut short", "a bid changed", "empty", "foreign"],
)
def test_a_damaged_file_is_refused(backed_up, tmp_path, damage):
    server, game, file = backed_up
    (tmp_path / "bad.db").write_bytes(damage(file.read_bytes()))
    assert "damaged" in server.run("restore", tmp_path / "bad.db", "--overwrite").stderr
    assert game.get()["version"] == 2


def test_a_database_is_backed_up_before_it_is_migrated(tmp_path):
    server = Server(tmp_path, DATABASE_URL="")
    server.run("migrate", "accounts")
    server.run("token", "scorer@example.com", "--create")
    [copy] = (tmp_path / "data" / "backups").iterdir()
    with closing(sqlite3.connect(copy)) as old:
        assert ("games",) not in old.execute("SELECT app FROM django_migrations").fetchall()


def test_the_checksum_of_stored_backups_never_changes():
    with closing(sqlite3.connect(":memory:")) as copy:
        copy.execute("CREATE TABLE hand AS SELECT 1 a, 'Zoë' b, 0.1 c, NULL d, x'00ff' e")
        seal.add(copy)
        summed = rb'["hand", "a", "b", "c", "d", "e"][1, "Zo\u00eb", 0.1, null, "00ff"]'
        assert copy.execute("SELECT * FROM backup_seal").fetchone() == (sha256(summed).hexdigest(),)
