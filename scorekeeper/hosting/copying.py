"""A script that copies a SQLite database, seals the copy and checks it.

Summing every row keeps Python busy, so it gets a process of its own, where it slows no bid.
The script imports nothing of Django's, which keeps it quick to start.
"""

import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from . import seal


def reading(file: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{file.resolve().as_uri()}?mode=ro", uri=True))


def is_whole(copy: sqlite3.Connection) -> bool:
    sound = copy.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    return sound and not seal.is_broken(copy)


def _copy(source: Path, target: Path) -> None:
    # Under another name until it is whole, so that a full disk leaves no half a backup.
    draft = target.with_name(f"{target.name}.part")
    draft.unlink(missing_ok=True)
    draft.touch(mode=0o600)
    try:
        with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(draft)) as copy:
            live.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")
            seal.add(copy)
        with reading(draft) as copy:
            if not is_whole(copy):
                raise sqlite3.DatabaseError("the copy is damaged, and the database may be too")
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


if __name__ == "__main__":
    try:
        _copy(*map(Path, sys.argv[1:]))
    except (OSError, ValueError, sqlite3.Error) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        # Ctrl-C in the site's terminal reaches this process too.
        sys.exit(1)
