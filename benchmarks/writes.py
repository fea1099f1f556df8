"""What a bid costs, alone and in a crowd."""

import socket
import statistics
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from benchmarks import process
from benchmarks.figures import Figure
from benchmarks.scorer import EMAIL, Scorer, log_in
from tests.support.entries import adjust, bid, entry
from tests.support.server import LiveApi, Server

WRITERS, WRITES = 8, 100


def measure() -> Iterator[Figure]:
    with process.serving() as server:
        login = log_in(server)
        api = server.api(EMAIL)
        _bid_seconds(server, login, api, earlier=0)
        # Many short rounds, so that a busy moment slows both sides of a ratio alike.
        ratios = [
            _bid_seconds(server, login, api, earlier=0, games=5)
            / process.empty_view_seconds(server, 100)
            for _ in range(30)
        ]
        yield Figure("CPU of a bid", statistics.median(ratios), "empty views", 6)
        growths = [
            _bid_seconds(server, login, api, earlier=1000, games=5)
            / _bid_seconds(server, login, api, earlier=0)
            for _ in range(3)
        ]
        yield Figure(
            "the same after 1,000 entries, over none", statistics.median(growths), limit=1.5
        )
        penalties = _bid_seconds(server, login, api, earlier=1000, games=5, penalties=True)
        yield Figure(
            "the same if all 1,000 are penalties",
            penalties / _bid_seconds(server, login, api, earlier=0),
        )
        yield from _race(server, login, api)
        yield _stalled_uploads(server, login, api)


def _bid_seconds(
    server: Server,
    login: dict[str, str],
    api: LiveApi,
    *,
    earlier: int,
    games: int = 20,
    penalties: bool = False,
) -> float:
    spent = 0.0
    for _ in range(games):
        game = api.start(top=7)
        game.enter(*(adjust(1, 0, 1) if penalties else _trump(n) for n in range(earlier)))
        scorer = Scorer(server, login, game.url)
        scorer.send()
        start = process.cpu_seconds(server)
        assert all(scorer.send(bid(1, seat, 0)) for seat in range(4))
        spent += process.cpu_seconds(server) - start
    return spent / games / 4


def _trump(number: int) -> dict[str, object]:
    return entry("trump", hand=1, value=("hearts", "clubs")[number % 2], correct=True)


def _timed_writes(scorer: Scorer, count: int) -> list[float]:
    times = []
    for _ in range(count):
        start = time.perf_counter()
        assert scorer.send(adjust(1, 0, 1))
        times.append(time.perf_counter() - start)
    return times


def _race(server: Server, login: dict[str, str], api: LiveApi) -> Iterator[Figure]:
    game = api.start()
    with ThreadPoolExecutor(WRITERS) as pool:
        runs = pool.map(
            lambda _: _timed_writes(Scorer(server, login, game.url), WRITES), range(WRITERS)
        )
        times = [taken for run in runs for taken in run]
    yield Figure("eight racing writers: entries lost", WRITERS * WRITES - game.totals[0], limit=0)
    p99 = statistics.quantiles(times, n=100)[98]
    yield Figure("eight racing writers: p99 over median", p99 / statistics.median(times), limit=2.5)


def _stalled_uploads(server: Server, login: dict[str, str], api: LiveApi) -> Figure:
    def median_write() -> float:
        return statistics.median(_timed_writes(Scorer(server, login, api.start().url), 100))

    alone = median_write()
    stalled = [socket.create_connection(("127.0.0.1", server.port)) for _ in range(50)]
    for upload in stalled:
        upload.sendall(
            b"POST /games/new/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 999\r\n\r\na"
        )
    ratio = median_write() / alone
    for upload in stalled:
        upload.close()
    return Figure("a write beside fifty stalled uploads, over alone", ratio, limit=1.5)
