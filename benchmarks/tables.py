"""500 tables with four watchers each, at rising rates around an entry every 10 seconds."""

import asyncio
import re
import resource
import statistics
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from benchmarks import process
from benchmarks.figures import Figure
from benchmarks.scorer import EMAIL, Scorer, log_in
from tests.support.entries import adjust, bid, sweep
from tests.support.server import Server

TABLES, WATCHERS = 500, 4
SECONDS = 20
ONE_EVERY_TEN_SECONDS = TABLES // 10
RATES = (25, 50, 75, 100, 125, 150)
GIVES_WAY_MS = 1000


def measure() -> Iterator[Figure]:
    _soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 8192), hard))
    with process.serving() as server:
        login = log_in(server)
        api = server.api(EMAIL)
        tables = []
        for number in range(TABLES):
            game = api.start(top=7)
            # Each table has totals of its own, so that none reuses what was drawn for another.
            game.enter(adjust(1, 0, number))
            version = game.enter(*(sweep(hand, 8 - hand) for hand in range(1, 7)))["version"]
            tables.append(
                _Table(Scorer(server, login, game.url), game.link("watch")["events_url"], version)
            )
        yield from asyncio.run(_play(server, tables))


class _Table:
    def __init__(self, scorer: Scorer, events_url: str, version: int) -> None:
        self.scorer, self.events_url, self.version = scorer, events_url, version
        self.tapped_at: dict[int, float] = {}
        self.busy = asyncio.Lock()

    async def watch(self, port: int, delays: list[float], ready: asyncio.Event) -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        writer.write(
            f"GET {self.events_url}?view=watch HTTP/1.1\r\nHost: localhost\r\n\r\n".encode()
        )
        seen = self.version
        while True:
            if found := re.search(rb"id: (\d+)", await reader.readuntil(b"\n\n\r\n")):
                ready.set()
                versions, seen = range(seen + 1, int(found[1]) + 1), int(found[1])
                delays += [time.perf_counter() - self.tapped_at[version] for version in versions]

    async def tap(self, pool: ThreadPoolExecutor) -> bool:
        now = time.perf_counter()
        async with self.busy:
            self.version += 1
            self.tapped_at[self.version] = now
            # The server closes a connection that was idle this long, and a browser would reopen it.
            self.scorer.connection.close()
            entry = bid(7, 2, self.version % 2, correct=True)
            return await asyncio.get_running_loop().run_in_executor(pool, self.scorer.send, entry)


async def _play(server: Server, tables: list[_Table]) -> list[Figure]:
    delays: list[float] = []
    watchers, figures = [], []
    for table in tables * WATCHERS:
        ready = asyncio.Event()
        watchers.append(asyncio.create_task(table.watch(server.port, delays, ready)))
        await asyncio.wait_for(ready.wait(), 30)
    with ThreadPoolExecutor(32) as pool:
        for rate in RATES:
            delays.clear()
            start, cpu, taps = time.perf_counter(), process.cpu_seconds(server), []
            for number in range(rate * SECONDS):
                await asyncio.sleep(start + number / rate - time.perf_counter())
                taps.append(asyncio.create_task(tables[number % TABLES].tap(pool)))
            refused = (await asyncio.gather(*taps)).count(False)
            for _ in range(300):
                await asyncio.sleep(0.1 * (len(delays) < len(taps) * WATCHERS))
            p95 = 1000 * statistics.quantiles(delays, n=20)[18]
            figures.append(Figure(f"{rate} entries a second: p95 from tap to watcher", p95, "ms"))
            if rate == ONE_EVERY_TEN_SECONDS:
                figures += [
                    Figure(
                        "errors and missed updates",
                        refused + len(taps) * WATCHERS - len(delays),
                        limit=0,
                    ),
                    Figure("memory", process.memory_kb(server) / 1000, "MB"),
                    Figure("server CPU", (process.cpu_seconds(server) - cpu) / SECONDS, "cores"),
                ]
            if p95 > GIVES_WAY_MS and rate >= ONE_EVERY_TEN_SECONDS:
                break
    for watcher in watchers:
        watcher.cancel()
    return figures
