"""1,000 tables with four watchers each, making an entry every 10 seconds, and parts of that."""

import asyncio
import re
import resource
import statistics
import time
import zlib
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice

from benchmarks import process
from benchmarks.figures import Figure
from benchmarks.scorer import EMAIL, Scorer, log_in
from tests.support.entries import adjust, sweep, taps
from tests.support.server import LiveApi, Server

TABLES, WATCHERS = 1000, 4
# Each load in hundredths of the full one. They take turns, so that a slow spell falls on all.
LOADS, SECONDS = (10, 50, 75, 100), 8
ROUNDS = 3
SIZES = [7, 6, 5, 4, 3, 2, 1, 2, 3, 4, 5, 6, 7]


def measure() -> Iterator[Figure]:
    _soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 8192), hard))
    with process.serving() as server:
        login = log_in(server)
        api = server.api(EMAIL)
        tables = [_Table(server, api, login, number) for number in range(TABLES)]
        yield from asyncio.run(_play(server, tables))


class _Table:
    """A game in its seventh hand. One table in eight is about to end that hand."""

    def __init__(self, server: Server, api: LiveApi, login: dict[str, str], number: int) -> None:
        game = api.start(top=7)
        self.scorer, self.events_url = (
            Scorer(server, login, game.url),
            game.link("watch")["events_url"],
        )
        self.taps = (tap for hand in range(7, 14) for tap in taps(hand, SIZES[hand - 1], 4))
        # Each table has totals of its own, so that none reuses what was drawn for another.
        played = [adjust(1, 0, number + 1), *(sweep(hand, 8 - hand) for hand in range(1, 7))]
        played += islice(self.taps, number % 8)
        assert self.scorer.send(*played)
        self.scorer.connection.close()
        self.version = len(played)
        self.tapped_at: dict[int, float] = {}
        self.busy = asyncio.Lock()

    async def watch(self, port: int, delays: list[float], ready: asyncio.Event) -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        path = f"{self.events_url}?view=watch&patches"
        headers = "Host: localhost\r\nAccept-Encoding: gzip\r\n"
        writer.write(f"GET {path} HTTP/1.1\r\n{headers}\r\n".encode())
        await reader.readuntil(b"\r\n\r\n")
        seen, gzip = self.version, zlib.decompressobj(31)
        while size := int(await reader.readline(), 16):
            chunk = await reader.readexactly(size + 2)
            if found := re.match(rb"id: (\d+)", gzip.decompress(chunk[:-2])):
                ready.set()
                versions, seen = range(seen + 1, int(found[1]) + 1), int(found[1])
                delays += [time.perf_counter() - self.tapped_at[version] for version in versions]

    async def tap(self, pool: ThreadPoolExecutor) -> bool:
        now = time.perf_counter()
        async with self.busy:
            self.version += 1
            self.tapped_at[self.version] = now
            return await asyncio.get_running_loop().run_in_executor(pool, self._send)

    def _send(self) -> bool:
        try:
            return self.scorer.send(next(self.taps))
        finally:
            # The server closes a connection that is idle for 10 s, and a browser would reopen it.
            self.scorer.connection.close()


async def _play(server: Server, tables: list[_Table]) -> list[Figure]:
    rates, turns = [len(tables) * load // 1000 for load in LOADS], cycle(tables)
    start = process.cpu_seconds(server)
    failed = await _tap(turns, rates[1])
    unwatched = (process.cpu_seconds(server) - start) / (rates[1] * SECONDS)

    delays: list[float] = []
    watchers = []
    for table in tables:
        ready = [asyncio.Event() for _ in range(WATCHERS)]
        watchers += [asyncio.create_task(table.watch(server.port, delays, one)) for one in ready]
        await asyncio.wait_for(asyncio.gather(*(one.wait() for one in ready)), 30)
    found: dict[int, list[float]] = {rate: [] for rate in rates}
    cpu = dict.fromkeys(rates, 0.0)
    for rate in rates * ROUNDS:
        start, updates = process.cpu_seconds(server), rate * SECONDS * WATCHERS
        failed += await _tap(turns, rate)
        for _ in range(600):
            await asyncio.sleep(0.1 * (len(delays) < updates))
        failed += updates - len(delays)
        cpu[rate] += process.cpu_seconds(server) - start
        found[rate] += delays
        delays.clear()

    p95 = {rate: 1000 * statistics.quantiles(some, n=20)[18] for rate, some in found.items()}
    figures = []
    for rate in rates:
        load, limit = f"{rate} entries a second", 3 if rate == rates[-1] else None
        figures += [
            Figure(f"{load}: p95 from tap to watcher", p95[rate], "ms"),
            Figure(f"{load}: against a tenth", p95[rate] / p95[rates[0]], "times", limit),
            Figure(f"{load}: CPU that this asks for", cpu[rate] / SECONDS / ROUNDS, "cores"),
        ]
    empty, watched = process.empty_view_seconds(server), cpu[rate] / (rate * SECONDS * ROUNDS)
    figures += [
        Figure("errors and missed updates", failed, limit=0),
        Figure("memory", process.memory_kb(server) / 1000, "MB"),
        Figure("CPU of an entry that nobody watches", unwatched / empty, "empty views"),
        Figure("CPU of an entry with its watchers", watched / empty, "empty views"),
    ]
    for watcher in watchers:
        watcher.cancel()
    return figures


async def _tap(turns: Iterator[_Table], rate: int) -> int:
    """Tap on time, however late the replies are. Return how many taps failed."""
    start, sent = time.perf_counter(), []
    with ThreadPoolExecutor(32) as pool:
        for number, table in enumerate(islice(turns, rate * SECONDS)):
            await asyncio.sleep(start + number / rate - time.perf_counter())
            sent.append(asyncio.create_task(table.tap(pool)))
        return (await asyncio.gather(*sent)).count(False)
