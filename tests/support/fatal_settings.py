"""The real settings, for a server that is killed in the middle of a transaction.

The file `fatal` in its data folder holds a number and some SQL. The process that makes such a
statement for that many times is killed right after it.
"""

import os
import signal
from collections import Counter
from contextlib import suppress
from datetime import timedelta

from django.db.backends.signals import connection_created

from scorekeeper.settings import *  # noqa: F403
from scorekeeper.settings import DATA_DIR

TASK_SILENCE = timedelta(seconds=1)
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
_made = Counter()


def _watch(execute, sql, *parts):
    outcome = execute(sql, *parts)
    with suppress(FileNotFoundError):
        times, _, fatal = (DATA_DIR / "fatal").read_text().partition(" ")
        _made[fatal] += bool(fatal) and sql.startswith(fatal)
        if fatal and _made[fatal] == int(times):
            (DATA_DIR / "fatal").unlink()
            os.kill(os.getpid(), signal.SIGKILL)
    return outcome


def _install(connection, **_):
    connection.execute_wrappers[:] = [_watch]


connection_created.connect(_install)
