"""Kills the server and fills the disk, while four phones keep tapping."""

import os
import signal
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from random import Random

from benchmarks.figures import Figure
from benchmarks.phones import Phones
from benchmarks.scorer import EMAIL, Scorer, log_in
from tests.support.postgres import Postgres
from tests.support.server import Server

KILLS = 20


def measure() -> Iterator[Figure]:
    with _small_disk() as disk, ExitStack() as stack:
        postgres = stack.enter_context(Postgres(disk)) if os.environ.get("DATABASE_URL") else None
        settings = {
            "DJANGO_SETTINGS_MODULE": "benchmarks.settings",
            "DATABASE_URL": postgres.url if postgres else "",
        }
        server = stack.enter_context(Server(disk, **settings))
        login = log_in(server)

        def kill() -> None:
            random = Random(1)
            for _ in range(KILLS):
                time.sleep(0.2 + random.random() / 3)
                server.stop(signal.SIGKILL)
                server.start()

        def fill() -> None:
            subprocess.run(
                ["dd", "if=/dev/zero", f"of={disk}/filler", "bs=64k"],
                capture_output=True,
                check=False,
            )
            time.sleep(6)
            (disk / "filler").unlink()
            if postgres:
                # PostgreSQL may stop itself on a full disk. Its service manager would do this.
                postgres.control("start", check=False)

        faults = {f"{KILLS} kills": kill, "a full disk": fill}
        for name, fault in faults.items():
            yield from _through(name, fault, server, login)


def _through(
    name: str, fault: Callable[[], None], server: Server, login: dict[str, str]
) -> Iterator[Figure]:
    games = [server.api(EMAIL).start() for _ in range(4)]
    phones = Phones([Scorer(server, login, game.url) for game in games])
    time.sleep(0.5)
    fault()
    time.sleep(0.5)
    yield from phones.outcome(name, games)


@contextmanager
def _small_disk() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        mount = ["mount", "-t", "tmpfs", "-o", "size=200m,mode=777", "scorekeeper-faults", folder]
        if subprocess.run(mount, check=False).returncode:
            raise SystemExit("Filling a disk needs a small one to be mounted. Run this as root.")
        try:
            yield Path(folder)
        finally:
            subprocess.run(["umount", folder], check=True)
