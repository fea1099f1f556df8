"""How an import grows with its size, and what it does to the bids at another table."""

import json
import statistics
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from benchmarks.figures import Figure
from benchmarks.process import memory_kb, serving
from tests.exchange.made_up import years_of_scores
from tests.support.entries import bid
from tests.support.games import ApiGame
from tests.support.server import LiveApi

PAUSE = 0.1
MOST_SECONDS = 600


class Run(NamedTuple):
    seconds: float
    megabytes: float
    quiet_bids: list[float]
    busy_bids: list[float]


def measure() -> Iterator[Figure]:
    small, large = _run(100), _run(1000)
    yield Figure("100 games", small.seconds, "s")
    yield Figure("1,000 games", large.seconds, "s")
    yield Figure("ratio of times", large.seconds / small.seconds, limit=12)
    yield Figure("100 games, rise in peak memory", small.megabytes, "MB")
    yield Figure("1,000 games, rise in peak memory", large.megabytes, "MB")
    yield Figure("ratio of memory", large.megabytes / small.megabytes, limit=12)
    quiet, busy = statistics.median(large.quiet_bids), statistics.median(large.busy_bids)
    yield Figure("a bid with no import, median", quiet * 1000, "ms")
    yield Figure(f"{len(large.busy_bids)} bids during the import, median", busy * 1000, "ms")
    yield Figure("ratio of medians", busy / quiet, limit=10)
    yield Figure("slowest bid", max(large.busy_bids) * 1000, "ms")
    yield Figure(
        "slowest bid over the whole import", max(large.busy_bids) / large.seconds, limit=0.1
    )


def _run(games: int) -> Run:
    """Each size gets a fresh server, since peak memory never falls."""
    sheet = years_of_scores(games)
    with serving() as server, ThreadPoolExecutor(1) as pool:
        api = server.api("bench@example.com")
        _import(api, years_of_scores(1))
        table = api.start()
        quiet = [_bid(table, turn) for turn in range(20)]
        before, start = memory_kb(server), time.perf_counter()
        importing, busy = pool.submit(_import, api, sheet), []
        while not importing.done():
            busy.append(_bid(table, len(busy)))
        seconds = importing.result() - start
        return Run(seconds, (memory_kb(server, "VmHWM") - before) / 1000, quiet, busy)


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


def _bid(table: ApiGame, turn: int) -> float:
    time.sleep(PAUSE)
    start = time.perf_counter()
    table.enter(bid(1, 0, turn % 2, correct=True))
    return time.perf_counter() - start
