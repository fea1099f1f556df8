"""A night of 200 players: seating it while another table bids, and its screen while all play."""

import statistics
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from http.client import HTTPException
from itertools import count

from benchmarks import process
from benchmarks.figures import Figure
from benchmarks.scorer import EMAIL, Scorer, log_in
from tests.support.entries import FOUR, bid, entry
from tests.support.leagues import Club
from tests.support.nights import Night, crowd
from tests.support.server import Server
from tests.support.stream import Stream

PLAYERS, ROUNDS = 200, 20
ROUNDS_PLAYED = 3
TAPS, TAPS_A_SECOND = 100, 5
RULES = {"top": 7, "bidding": "together", "hook": False}


def measure() -> Iterator[Figure]:
    with process.serving() as server:
        login = log_in(server)
        club = Club(server.api(EMAIL))
        bidder = Scorer(server, login, club.start(FOUR, **RULES).url)
        idle = _bids_during(bidder, lambda: time.sleep(2))[1]
        yield Figure("a bid with nothing else going on, median", statistics.median(idle), "ms")
        # At tables of 12 no draw is free of repeats, so the search does all that it may.
        for size in (12, 4):
            night = Night(club, crowd(PLAYERS), size, ROUNDS, rules=RULES)
            seconds, bids = _bids_during(bidder, night.seat)
            yield Figure(f"seating {PLAYERS} players at tables of {size}", seconds, "s", limit=5)
            yield Figure("  another table's bid meanwhile, median", statistics.median(bids), "ms")
            yield Figure("  and the slowest", max(bids), "ms", limit=250)
        for _round in range(ROUNDS_PLAYED):
            for table in night.tables:
                night.hand_in(table, lambda name: int(name.split()[1]))
            night.seat()
        yield from _screen(server, login, night)


def _bids_during(bidder: Scorer, work) -> tuple[float, list[float]]:
    def timed() -> float:
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    bids = []
    with ThreadPoolExecutor(1) as pool:
        working = pool.submit(timed)
        for number in count():
            start = time.perf_counter()
            assert bidder.send(bid(1, 0, number % 2, correct=True))
            bids.append(1000 * (time.perf_counter() - start))
            if working.done():
                break
            time.sleep(0.02)
    return working.result(), bids


def _screen(server: Server, login: dict[str, str], night: Night) -> Iterator[Figure]:
    """Each table bids, then hands in its totals. Its card on the screen shows when each arrives."""
    tables, waiting, delays = night.tables, {}, []

    def watch(screen: Stream) -> None:
        while len(delays) < TAPS and (event := screen.next()):
            now, cards = time.perf_counter(), event[1]["html"].split("<b>Table ")
            cards = {card.partition("<")[0]: card for card in cards}
            for (number, sign), tapped_at in list(waiting.items()):
                if sign in cards[str(number)]:
                    delays.append(1000 * (now - tapped_at))
                    del waiting[number, sign]

    with ExitStack() as streams:

        def follow(page: str) -> Stream:
            return streams.enter_context(Stream(server, f"{page}events/?patches", login))

        # As on the night, the organiser follows it, and each phone its game and the standings.
        games = [f"/games/{table['game']}/" for table in tables]
        for page in (night.url, *games, *(table["score_url"] for table in tables)):
            threading.Thread(target=_drain, args=[follow(page)], daemon=True).start()
        screen = follow(night.json["screen_url"])
        screen.next()
        pool = streams.enter_context(ThreadPoolExecutor(9))
        watching = pool.submit(watch, screen)
        start, cpu, taps = time.perf_counter(), process.cpu_seconds(server), []
        for number in range(TAPS):
            time.sleep(max(0, start + number / TAPS_A_SECOND - time.perf_counter()))
            table, first = tables[number % len(tables)], number < len(tables)
            tap = bid(1, 0, 1) if first else entry("result", totals=[4, 3, 2, 1], correct=True)
            waiting[table["number"], "<mark>" if first else "finished"] = time.perf_counter()
            taps.append(pool.submit(Scorer(server, login, f"/games/{table['game']}/").send, tap))
        watching.result()
        assert all(tap.result() for tap in taps)
        cores = (process.cpu_seconds(server) - cpu) / (time.perf_counter() - start)
        server.stop()
    yield Figure(
        f"tap to the room's screen, {len(tables)} tables, median", statistics.median(delays), "ms"
    )
    yield Figure("  and the slowest", max(delays), "ms", limit=1000)
    yield Figure("  server CPU", cores, "cores")


def _drain(stream: Stream) -> None:
    with suppress(OSError, HTTPException):
        while stream.response.read1():
            pass
