"""Copies of a SQLite database. SQLite's own backup makes them whole, even while the site serves."""

import sqlite3
from contextlib import closing
from pathlib import Path

from django.core.management.base import CommandError
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from . import seal


def database_file() -> Path:
    if connection.vendor != "sqlite":
        raise CommandError("This site is on PostgreSQL. Use pg_dump and pg_restore.")
    return Path(connection.settings_dict["NAME"])


def back_up(target: Path, *, overwrite: bool = False) -> None:
    source = database_file()
    if not source.exists():
        raise CommandError(f"There is no database at {source}. Check SCOREKEEPER_DATA_DIR.")
    if target.resolve() == source.resolve():
        raise CommandError("That is the database itself. Name another file.")
    if target.exists() and not overwrite:
        raise CommandError(f"{target} exists. Name another file, or add --overwrite.")
    # Under another name until it is whole, so that a full disk leaves no half a backup.
    draft = target.with_name(f"{target.name}.part")
    try:
        draft.unlink(missing_ok=True)
        draft.touch(mode=0o600)
        with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(draft)) as copy:
            live.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")
            seal.add(copy)
        draft.replace(target)
    except (OSError, sqlite3.Error) as error:
        if draft.is_file():
            draft.unlink()
        raise CommandError(f"Can't write {target}: {error}") from None


def restore(source: Path, *, overwrite: bool = False) -> None:
    target = database_file()
    check(source)
    if target.exists() and target.stat().st_size and not overwrite:
        raise CommandError(f"{target} exists. To replace all that is in it, add --overwrite.")
    try:
        with _reading(source) as backup, closing(sqlite3.connect(target, timeout=20)) as live:
            backup.backup(live)
    except sqlite3.Error as error:
        raise CommandError(f"Can't write {target}: {error}. Move it away and try again.") from None


def check(source: Path) -> None:
    """Refuse a file that isn't a whole backup from this version or an earlier one."""
    if not source.is_file():
        raise CommandError(f"There is no file {source}.")
    try:
        with _reading(source) as backup:
            sound = backup.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            whole = sound and not seal.is_broken(backup)
            applied = set(backup.execute("SELECT app, name FROM django_migrations"))
    except (sqlite3.Error, UnicodeDecodeError):
        whole, applied = False, set()
    if not whole or ("games", "0001_initial") not in applied:
        raise CommandError(
            f"{source} is damaged, or isn't a Scorekeeper backup. Nothing was changed."
        )
    if applied - MigrationLoader(None).disk_migrations.keys():
        raise CommandError(f"{source} comes from a newer Scorekeeper. Upgrade first.")


def _reading(file: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{file.resolve().as_uri()}?mode=ro", uri=True))
