"""Keeps this process's open streams up to date, with one task and one thread for all of them."""

import asyncio
import contextvars
import logging
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, TypeVar
from uuid import UUID

from scorekeeper.games.signals import game_changed

from . import events
from .tickets import Ticket

# This process hears of its own writes at once, and finds those of the others by looking.
POLL_SECONDS = 0.25

logger = logging.getLogger(__name__)
Result = TypeVar("Result")


@dataclass(eq=False)
class _Listener:
    """Holds only the latest event, so one that stops reading costs no more as the game goes on."""

    ticket: Ticket
    latest: bytes = b""
    ended: bool = False
    news: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def flavour(self) -> events.Flavour:
        return self.ticket.view, self.ticket.language

    def tell(self, update: events.Update | None) -> None:
        if update is None or self.ticket.holder not in update.holders:
            self.ended = True
            self.news.set()
        elif update.events[self.flavour] != self.latest:
            self.latest = update.events[self.flavour]
            self.news.set()


@dataclass
class _Table:
    listeners: set[_Listener] = field(default_factory=set)
    update: events.Update | None = None


class Hub:
    def __init__(self) -> None:
        self._tables: dict[str, _Table] = {}
        self._stale: set[str] = set()
        self._wake = asyncio.Event()
        self._task: asyncio.Task[None] | None = None
        self._database = ThreadPoolExecutor(1, "streams")
        self._leagues: dict[str, set[_Listener]] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        game_changed.connect(self._on_change)

    async def listen(self, ticket: Ticket) -> AsyncIterator[bytes]:
        """Yield an event now and after each change, until the ticket's holder loses access."""
        listener = _Listener(ticket)
        if ticket.league_id:
            if ticket.league_id not in self._leagues:
                work = self._follow_league(ticket.league_id)
                task = asyncio.create_task(work, context=contextvars.Context())
                self._tasks.add(task)
                task.add_done_callback(self._tasks.discard)
            listeners = self._leagues.setdefault(ticket.league_id, set())
            listeners.add(listener)
            try:
                while await listener.news.wait() and not listener.ended:
                    listener.news.clear()
                    yield listener.latest
            finally:
                listeners.discard(listener)
            return
        table = self._tables.setdefault(ticket.game_id, _Table())
        table.listeners.add(listener)
        self._mark(ticket.game_id)
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._run(), context=contextvars.Context())
        try:
            while await listener.news.wait() and not listener.ended:
                listener.news.clear()
                yield listener.latest
        finally:
            table.listeners.discard(listener)
            if not table.listeners:
                del self._tables[ticket.game_id]

    async def _follow_league(self, league_id: str) -> None:
        known = None
        while listeners := list(self._leagues[league_id]):
            try:
                stamp = await self._in_thread(events.league_stamp, league_id)
                pages = {}
                for one in listeners:
                    if stamp == known and one.latest:
                        continue
                    page = one.ticket.view, one.ticket.key, one.ticket.language
                    if page not in pages:
                        pages[page] = await self._in_thread(events.draw_page, league_id, *page)
                    event, holders = pages[page]
                    one.ended = one.ended or one.ticket.holder not in holders
                    if one.ended or event != one.latest:
                        one.latest = event
                        one.news.set()
                known = stamp
            except Exception:
                logger.exception("Live updates failed, and will be tried again.")
            await asyncio.sleep(POLL_SECONDS)
        del self._leagues[league_id]

    def _on_change(self, game_id: UUID, **signal: Any) -> None:
        if self._task and str(game_id) in self._tables:
            self._task.get_loop().call_soon_threadsafe(self._mark, str(game_id))

    def _mark(self, game_id: str) -> None:
        self._stale.add(game_id)
        self._wake.set()

    async def _run(self) -> None:
        clock = asyncio.get_running_loop().time
        next_poll = clock() + POLL_SECONDS
        while self._tables:
            with suppress(TimeoutError):
                async with asyncio.timeout_at(next_poll):
                    await self._wake.wait()
            self._wake.clear()
            try:
                if clock() >= next_poll:
                    next_poll = clock() + POLL_SECONDS
                    await self._poll()
                if self._stale:
                    await self._refresh()
            except Exception:
                logger.exception("Live updates failed, and will be tried again.")
                await asyncio.sleep(1)

    async def _poll(self) -> None:
        tables = dict(self._tables)
        stamps = await self._in_thread(events.stamps, list(tables))
        for game_id, table in tables.items():
            if table.update is None or table.update.stamp != stamps.get(game_id):
                self._stale.add(game_id)

    async def _refresh(self) -> None:
        """Read all stale games at once, so that the busier the site, the less each one costs."""
        stale, self._stale = self._stale, set()
        # Whoever connects during the reading marks the table again, and is judged by a later one.
        waiting = [
            (game_id, table, list(table.listeners), table.update)
            for game_id in stale
            if (table := self._tables.get(game_id))
        ]
        for _, table, _, _ in waiting:
            # If anything below fails, the next poll finds this table stale again.
            table.update = None
        readings = await self._in_thread(events.read, stale)
        for game_id, table, listeners, known in waiting:
            if reading := readings.get(game_id):
                flavours = {listener.flavour for listener in listeners}
                table.update = await self._in_thread(events.update, reading, flavours, known)
            for listener in listeners:
                listener.tell(table.update)

    async def _in_thread(self, work: Callable[..., Result], *arguments: Any) -> Result:
        return await asyncio.get_running_loop().run_in_executor(self._database, work, *arguments)
