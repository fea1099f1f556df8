"""Kills the server, restarts the database and fills the disk, while four phones keep tapping."""

import os
import signal
import subprocess
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from random import Random

from benchmarks.figures import Figure
from benchmarks.scorer import EMAIL, Scorer, log_in
from tests.support.entries import adjust
from tests.support.postgres import Postgres
from tests.support.server import Server

KILLS = 20
RECOVERY_SECONDS = 60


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
        if postgres:
            faults["a restart of PostgreSQL"] = lambda: postgres.control("restart")
        for name, fault in faults.items():
            yield from _through(name, fault, server, login)


def _through(
    name: str, fault: Callable[[], None], server: Server, login: dict[str, str]
) -> Iterator[Figure]:
    """Each phone sends an entry until it is acknowledged, as the pad does, and then the next."""
    games = [server.api(EMAIL).start() for _ in range(4)]
    acknowledged: list[str] = []
    failures: list[str] = []
    enough = threading.Event()

    def tap(url: str) -> None:
        scorer = Scorer(server, login, url)
        while not enough.is_set():
            entry = adjust(1, 0, 1)
            while not scorer.send(entry):
                failures.append(entry["id"])
                time.sleep(0.1)
            acknowledged.append(entry["id"])

    phones = [threading.Thread(target=tap, args=[game.url], daemon=True) for game in games]
    for phone in phones:
        phone.start()
    time.sleep(0.5)
    fault()
    time.sleep(0.5)
    enough.set()
    for phone in phones:
        phone.join(RECOVERY_SECONDS)
    stored = Counter(one["id"] for game in games for one in game.hand(1)["adjustments"])
    wrong = sum(stored[entry_id] != 1 for entry_id in acknowledged)
    yield Figure(f"{name}: requests that failed", len(failures))
    yield Figure(
        f"{name}: phones that never got through again", sum(p.is_alive() for p in phones), limit=0
    )
    yield Figure(
        f"{name}: of {len(acknowledged)} acknowledged, not there exactly once", wrong, limit=0
    )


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
