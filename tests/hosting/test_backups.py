import os
import shutil
import signal
import sqlite3
import subprocess
import time
from contextlib import closing, suppress
from hashlib import sha256

import pytest

from scorekeeper.hosting import backups, in_use, seal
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


def test_a_serving_site_backs_itself_up(backed_up):
    server = backed_up[0]
    for _ in range(600):
        if made := list((server.folder / "data" / "backups").glob("daily-*.sqlite3")):
            break
        time.sleep(0.05)
    backups.check(*made)


def test_a_backup_overwrites_nothing_unless_told(backed_up):
    server, _, file = backed_up
    assert "--overwrite" in server.run("backup", file).stderr


def test_a_restore_waits_for_the_site_to_stop_and_keeps_what_it_replaces(backed_up):
    server, game, file = backed_up
    assert "The site is serving" in server.run("restore", file, "--overwrite").stderr
    assert game.get()["version"] == 2
    # A site that crashed leaves no lock behind.
    server.stop(signal.SIGKILL)
    assert "--overwrite" in server.run("restore", file).stderr
    assert server.run("restore", file, "--overwrite").returncode == 0
    server.start()
    assert game.get()["version"] == 1
    assert game.enter(bid(1, 1, 1))["version"] == 2
    [replaced] = (server.folder / "data" / "backups").glob("before-restoring-*")
    with closing(sqlite3.connect(replaced)) as old:
        assert old.execute("SELECT version FROM games_game").fetchall() == [(2,)]


def test_a_restore_waits_for_processes_that_outlive_serve(backed_up, tmp_path):
    with Server(tmp_path, "--workers", "2", DATABASE_URL="") as server:
        children = subprocess.check_output(["pgrep", "-P", str(server.process.pid)]).split()
        server.stop(signal.SIGKILL)
        try:
            refusal = server.run("restore", backed_up[2], "--overwrite").stderr
        finally:
            for child in children:
                with suppress(ProcessLookupError):
                    os.kill(int(child), signal.SIGKILL)
    assert "The site is serving" in refusal


def test_a_site_does_not_start_during_a_restore(tmp_path, settings):
    server = Server(tmp_path, DATABASE_URL="")
    settings.DATA_DIR = tmp_path / "data"
    settings.DATA_DIR.mkdir()
    with in_use.restoring():
        assert "being put back" in server.run("serve", "--port", "0").stderr


def test_a_backup_replaces_a_damaged_database(backed_up, tmp_path):
    file, database = backed_up[2], tmp_path / "data" / "scorekeeper.sqlite3"
    database.parent.mkdir()
    database.write_bytes(file.read_bytes()[:-8192] + b"x" * 8192)
    done = Server(tmp_path, DATABASE_URL="").run("restore", file, "--overwrite")
    assert "No copy is kept" in done.stderr
    assert "Restored" in done.stdout
    backups.check(database)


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
    (tmp_path / "bad.db").write_bytes(damage(backed_up[2].read_bytes()))
    database = tmp_path / "data" / "scorekeeper.sqlite3"
    database.parent.mkdir()
    shutil.copy(backed_up[2], database)
    refusal = Server(tmp_path, DATABASE_URL="").run("restore", tmp_path / "bad.db", "--overwrite")
    assert "damaged" in refusal.stderr
    assert database.read_bytes() == backed_up[2].read_bytes()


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
