"""What 1,000 watchers of one game cost."""

import resource
import statistics
import time
from collections.abc import Callable, Iterator

from benchmarks import process
from benchmarks.figures import Figure
from tests.support.entries import bid, sweep
from tests.support.server import Server
from tests.support.stream import Stream

STREAMS = 1000
UPDATES = 20


def measure() -> Iterator[Figure]:
    _soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 4096), hard))
    with process.serving() as server:
        game = server.api("bench@example.com").start(top=7)
        version = game.enter(*(sweep(hand, 8 - hand) for hand in range(1, 7)))["version"]
        path = game.link("watch")["events_url"] + "?view=watch&patches"

        def change(streams: list[Stream]) -> None:
            nonlocal version
            version = game.enter(bid(7, 2, version % 2, correct=True))["version"]
            for stream in streams:
                stream.until(version)

        # The fixed pool of threads and their connections fills before anything is counted.
        warm = [Stream(server, path) for _ in range(50)]
        change(warm)
        before = (
            process.memory_kb(server),
            process.threads(server),
            process.database_connections(server),
        )
        streams = []
        for _ in range(STREAMS):
            streams.append(Stream(server, path))
            streams[-1].until(version)
        for stream in warm:
            stream.connection.close()
        yield Figure("memory a stream", (process.memory_kb(server) - before[0]) / STREAMS, "kB", 50)
        yield Figure("more threads", process.threads(server) - before[1], limit=8)
        yield Figure(
            "more database connections", process.database_connections(server) - before[2], limit=8
        )

        ratios = []
        for _ in range(5):
            empty, start = process.empty_view_seconds(server, 400), process.cpu_seconds(server)
            for _ in range(UPDATES):
                change(streams)
            ratios.append((process.cpu_seconds(server) - start) / UPDATES / empty)
        yield Figure(
            "CPU to write a change and update all", statistics.median(ratios), "empty views", 100
        )

        start = time.monotonic()
        server.stop()
        yield Figure("Ctrl-C to exit", time.monotonic() - start, "s", 2)

        server.start()
        yield _stalled_watcher(server, path, change)


def _stalled_watcher(server: Server, path: str, change: Callable[[list[Stream]], None]) -> Figure:
    """Send far more than the socket's buffers hold, and see whether the server keeps the rest."""
    stalled = Stream(server, path.removesuffix("&patches"))
    reading = [Stream(server, path)]
    for _ in range(700):
        change(reading)
    start = process.memory_kb(server)
    for _ in range(700):
        change(reading)
    stalled.connection.close()
    return Figure(
        "growth over 700 more changes with a stalled watcher",
        process.memory_kb(server) - start,
        "kB",
        3000,
    )
