"""Restarts PostgreSQL under two server processes, each with a phone and a watcher on every game."""

import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from benchmarks.figures import Figure
from benchmarks.phones import Phones
from benchmarks.scorer import EMAIL, Scorer, log_in
from tests.support.postgres import HOW_TO_FIX, Postgres, program
from tests.support.server import Server
from tests.support.stream import Stream

GAMES, RESTARTS = 4, 3


def measure() -> Iterator[Figure]:
    if not program("initdb"):
        raise SystemExit(HOW_TO_FIX)
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        postgres = stack.enter_context(Postgres())
        settings = {"DJANGO_SETTINGS_MODULE": "benchmarks.settings", "DATABASE_URL": postgres.url}
        servers = [stack.enter_context(Server(folder, **settings)) for _ in range(2)]
        login, api = log_in(servers[0]), servers[0].api(EMAIL)
        games = [api.start() for _ in range(GAMES)]
        paths = [game.link("watch")["events_url"] + "?view=watch&patches" for game in games]
        # They stay open throughout: a page that reconnects would catch up by that alone.
        watchers = [(path, Stream(server, path)) for path in paths for server in servers]
        for number in range(1, RESTARTS + 1):
            fault = f"restart {number}"
            phones = Phones([Scorer(one, login, game.url) for game in games for one in servers])
            time.sleep(1)
            postgres.control("stop")
            time.sleep(0.5)
            # Their last entries arrive as the database returns, when nobody may be listening yet.
            phones.enough.set()
            postgres.control("start")
            yield from phones.outcome(fault, games)
            with ThreadPoolExecutor(len(watchers)) as pool:
                behind = pool.map(lambda watcher: _is_behind(servers[0], *watcher), watchers)
            yield Figure(f"{fault}: of {len(watchers)} watchers, left behind", sum(behind), limit=0)


def _is_behind(server: Server, path: str, watcher: Stream) -> bool:
    """Whether its patches fail to add up to the page that a new watcher gets."""
    with Stream(server, path) as new:
        latest = new.next()
    try:
        return latest not in iter(watcher.next, None)
    except OSError:
        return True
