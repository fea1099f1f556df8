"""A checksum inside a backup. SQLite checks its own structure, but can't see a changed value."""

import hashlib
import json
import sqlite3

TABLE = "backup_seal"
REMOVE = f"DROP TABLE IF EXISTS {TABLE}"


def add(copy: sqlite3.Connection) -> None:
    copy.execute(REMOVE)
    copy.execute(f"CREATE TABLE {TABLE} AS SELECT ? AS sha256", [_checksum(copy)])
    copy.commit()


def is_broken(copy: sqlite3.Connection) -> bool:
    """A plain copy of a database has no seal to break."""
    if TABLE not in _tables(copy):
        return False
    return copy.execute(f"SELECT sha256 FROM {TABLE}").fetchall() != [(_checksum(copy),)]  # noqa: S608


def _tables(copy: sqlite3.Connection) -> list[str]:
    found = copy.execute("SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY name")
    return [name for (name,) in found]


def _checksum(copy: sqlite3.Connection) -> str:
    """Stored backups depend on exactly what is summed here."""
    total = hashlib.sha256()
    for table in _tables(copy):
        if table != TABLE:
            rows = copy.execute(f'SELECT * FROM "{table}" ORDER BY rowid')  # noqa: S608
            total.update(json.dumps([table, *(column[0] for column in rows.description)]).encode())
            for row in rows:
                total.update(json.dumps(row, default=bytes.hex).encode())
    return total.hexdigest()
