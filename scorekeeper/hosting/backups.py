"""Copies of a SQLite database. SQLite's own backup makes them whole, even while the site serves."""

import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.core.management.base import CommandError
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from . import copying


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
    if not target.parent.is_dir():
        raise CommandError(f"Can't write {target}: its folder doesn't exist. Make that first.")
    files = [source.resolve(), target.resolve()]
    done = subprocess.run(  # noqa: S603
        [sys.executable, "-X", "utf8", "-m", copying.__name__, *files],
        cwd=settings.PACKAGE_DIR.parent,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        check=False,
    )
    if done.returncode:
        raise CommandError(f"Can't write {target}: {done.stderr.strip() or 'it was interrupted'}")


def restore(source: Path, *, overwrite: bool = False) -> None:
    target = database_file()
    check(source)
    if target.exists() and target.stat().st_size and not overwrite:
        raise CommandError(f"{target} exists. To replace all that is in it, add --overwrite.")
    try:
        with (
            copying.reading(source) as backup,
            closing(sqlite3.connect(target, timeout=20)) as live,
        ):
            backup.backup(live)
    except sqlite3.Error as error:
        raise CommandError(f"Can't write {target}: {error}. Move it away and try again.") from None


def check(source: Path) -> None:
    """Refuse a file that isn't a whole backup from this version or an earlier one."""
    if not source.is_file():
        raise CommandError(f"There is no file {source}.")
    try:
        with copying.reading(source) as backup:
            whole = copying.is_whole(backup)
            applied = set(backup.execute("SELECT app, name FROM django_migrations"))
    except (sqlite3.Error, UnicodeDecodeError):
        whole, applied = False, set()
    if not whole or ("games", "0001_initial") not in applied:
        raise CommandError(
            f"{source} is damaged, or isn't a Scorekeeper backup. Nothing was changed."
        )
    if applied - MigrationLoader(None).disk_migrations.keys():
        raise CommandError(f"{source} comes from a newer Scorekeeper. Upgrade first.")
