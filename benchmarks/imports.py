"""How an import grows with its size, and how long it takes against release 0.1.0."""

import json
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from benchmarks.figures import Figure
from benchmarks.process import all_cpu_seconds, memory_kb, serving
from tests.exchange.made_up import years_of_scores
from tests.promises.test_names import CHECKOUT, RELEASES
from tests.support.server import LiveApi, Server

PAUSE = 0.25
MOST_SECONDS = 600


class Run(NamedTuple):
    seconds: float
    cpu: float
    megabytes: float


def measure() -> Iterator[Figure]:
    # Each run gets a fresh server, since peak memory never falls.
    with serving() as server:
        small = _run(server, 100)
    with serving() as server:
        large = _run(server, 1000)
    yield Figure("100 games", small.seconds, "s")
    yield Figure("1,000 games", large.seconds, "s")
    yield Figure("ratio of times", large.seconds / small.seconds, limit=12)
    yield Figure("100 games, rise in peak memory", small.megabytes, "MB")
    yield Figure("1,000 games, rise in peak memory", large.megabytes, "MB")
    yield Figure("ratio of memory", large.megabytes / small.megabytes, limit=12)
    with _serving_release("0.1.0") as server:
        then = _run(server, 1000)
    yield Figure("1,000 games with release 0.1.0", then.seconds, "s")
    yield Figure("time, over that release's", large.seconds / then.seconds, limit=0.333)
    yield Figure("CPU, over that release's", large.cpu / then.cpu)


@contextmanager
def _serving_release(release: str) -> Iterator[Server]:
    with tempfile.TemporaryDirectory() as folder:
        files = subprocess.check_output(["git", "archive", RELEASES[release]], cwd=CHECKOUT)
        subprocess.run(["tar", "-x", "-C", folder], input=files, check=True)
        server = Server(folder, afresh=True)
        server.manage = Path(folder) / "manage.py"
        with server:
            yield server


def _run(server: Server, games: int) -> Run:
    sheet, api = years_of_scores(games), server.api("bench@example.com")
    _import(api, years_of_scores(1))
    memory, cpu, start = memory_kb(server), all_cpu_seconds(server), time.perf_counter()
    seconds = _import(api, sheet) - start
    return Run(seconds, all_cpu_seconds(server) - cpu, (memory_kb(server, "VmHWM") - memory) / 1000)


def _import(api: LiveApi, sheet: bytes) -> float:
    """Return the time at which the standings showed the games."""
    league = f"leagues/{api.ok('post', 'leagues/', {'name': 'Club'})['id']}/"
    reply = api.server.request("POST", f"/api/v1/{league}imports/", sheet, api.headers)[1]
    path = f"{league}imports/{json.loads(reply)['id']}/"
    job, deadline = api.ok("post", f"{path}store/"), time.monotonic() + MOST_SECONDS
    while job["status"] == "running" and time.monotonic() < deadline:
        time.sleep(PAUSE)
        job = api.ok("get", path)
    assert job["status"] == "done", job
    assert api.ok("get", f"{league}standings/")["games"] == job["total"]
    return time.perf_counter()
