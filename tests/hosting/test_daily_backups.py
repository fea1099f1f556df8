import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest

from scorekeeper.hosting import backup_folder, backups
from scorekeeper.hosting.backup_folder import Reason


@pytest.fixture
def site(settings, tmp_path, monkeypatch):
    """A small database, and a clock that the test moves."""
    site = SimpleNamespace(file=tmp_path / "site.db", now=datetime(2026, 3, 1, 20, tzinfo=UTC))
    with closing(sqlite3.connect(site.file)) as database:
        database.executescript(
            "PRAGMA journal_mode=WAL; CREATE TABLE bid (name UNIQUE);INSERT INTO bid VALUES ('Ann')"
        )
    settings.DATA_DIR = tmp_path
    monkeypatch.setattr(backups, "database_file", lambda: site.file)
    monkeypatch.setattr("django.utils.timezone.now", lambda: site.now)
    return site


def pass_days(site, days):
    for _ in range(days * 2):
        backup_folder.add_daily_if_due()
        site.now += timedelta(hours=12)


def daily():
    return [one.made_at.day for one in backup_folder.kept() if one.reason == Reason.DAILY]


def test_one_is_made_a_day_and_a_week_of_them_is_kept(site):
    others = [backup_folder.add(Reason.MIGRATING), backup_folder.folder() / "daily-mine.sqlite3"]
    others[1].touch()
    (backup_folder.folder() / "daily-20260101-000000.sqlite3.part").touch()
    pass_days(site, 9)
    assert daily() == [9, 8, 7, 6, 5, 4, 3]
    assert len(list(backup_folder.folder().iterdir())) == 9
    assert all(file.exists() for file in others)
    assert not backup_folder.is_overdue()


def test_a_damaged_database_pushes_no_good_backup_out(site, caplog):
    pass_days(site, 7)
    site.file.write_bytes(site.file.read_bytes().replace(b"Ann", b"Bob", 1))
    pass_days(site, 1)
    assert daily() == [7, 6, 5, 4, 3, 2, 1]
    assert len(list(backup_folder.folder().iterdir())) == 7
    assert "the copy is damaged" in caplog.text
    assert backup_folder.is_overdue()


def test_a_clock_that_was_ahead_stops_no_backup(site):
    site.now += timedelta(days=10)
    pass_days(site, 7)
    site.now -= timedelta(days=17)
    pass_days(site, 1)
    assert 1 in daily()


def test_a_backup_needs_no_turn_at_writing(site):
    with closing(sqlite3.connect(site.file)) as writer:
        writer.execute("INSERT INTO bid VALUES ('Ben')")
        assert writer.in_transaction
        file = backup_folder.add(Reason.DAILY)
    with closing(sqlite3.connect(file)) as copy:
        assert copy.execute("SELECT * FROM bid").fetchall() == [("Ann",)]
