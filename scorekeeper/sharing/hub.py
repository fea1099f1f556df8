"""Keeps this process's open streams up to date, drawing each change once however many watch."""

import asyncio
import contextvars
import logging
import threading
from collections.abc import AsyncIterator, Callable, Collection, Coroutine
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any, TypeVar
from uuid import UUID

from scorekeeper.games.signals import game_changed

from . import events, news
from .news import POLL_SECONDS as POLL_SECONDS
from .tickets import Ticket

# A league's page changes with every tap at any of its tables.
_BETWEEN_DRAWINGS = 0.25

logger = logging.getLogger(__name__)
Result = TypeVar("Result")


@dataclass(eq=False)
class _Listener:
    """Holds only the latest event, so one that stops reading costs no more as the game goes on."""

    ticket: Ticket
    latest: bytes = b""
    patch: events.Patch | None = None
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
            self.latest, self.patch = update.events[self.flavour], update.patches.get(self.flavour)
            self.news.set()

    async def events(self) -> AsyncIterator[bytes]:
        sent = b""
        while await self.news.wait() and not self.ended:
            self.news.clear()
            patch = self.patch if self.ticket.patches else None
            event = patch.event if patch and patch.follows == sent else self.latest
            sent = self.latest
            yield event


@dataclass
class _Audience:
    """Those who follow one game, or one page of a league, and what they were last told."""

    listeners: set[_Listener] = field(default_factory=set)
    update: events.Update | None = None

    def tell(self, listeners: Collection[_Listener], update: events.Update | None) -> None:
        self.update = update
        for listener in listeners:
            listener.tell(update)


@dataclass
class _Page(_Audience):
    stale: asyncio.Event = field(default_factory=asyncio.Event)


class Hub:
    def __init__(self) -> None:
        self._games = _Games()
        self._leagues = _Leagues()
        self._started = False

    async def listen(self, ticket: Ticket) -> AsyncIterator[bytes]:
        """Yield an event now and after each change, until the ticket's holder loses access."""
        if not self._started:
            self._start()
        listener, followed = _Listener(ticket), self._leagues if ticket.league_id else self._games
        followed.join(listener)
        try:
            async for event in listener.events():
                yield event
        finally:
            followed.leave(listener)

    def _start(self) -> None:
        self._started = True
        self._soon = asyncio.get_running_loop().call_soon_threadsafe

        def tell(ids: Collection[str]) -> None:
            self._soon(self._on_news, ids)

        threading.Thread(target=news.gather, args=[self._watched, tell], daemon=True).start()
        if not news.is_pushed():
            game_changed.connect(self._on_own_change)

    def _watched(self) -> tuple[list[str], list[str]]:
        return list(self._games.tables), list(self._leagues.pages)

    def _on_own_change(self, game_id: UUID, **signal: Any) -> None:
        if str(game_id) in self._games.tables:
            self._soon(self._games.mark, [str(game_id)])

    def _on_news(self, ids: Collection[str]) -> None:
        (self._games.mark if news.is_pushed() else self._games.doubt)(ids)
        self._leagues.mark(ids)


class _Followed:
    """Works in a thread of its own, so that a league's page never holds up a table's."""

    def __init__(self) -> None:
        self._database = ThreadPoolExecutor(1, "streams")
        self._tasks: set[asyncio.Task[None]] = set()

    def _spawn(self, work: Coroutine[None, None, None]) -> None:
        # With a context of its own, it keeps nothing of the request that happened to start it.
        task = asyncio.create_task(work, context=contextvars.Context())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _in_thread(self, work: Callable[..., Result], *arguments: Any) -> Result:
        return await asyncio.get_running_loop().run_in_executor(self._database, work, *arguments)

    async def _after_failure(self) -> None:
        logger.exception("Live updates failed, and will be tried again.")
        await self._in_thread(events.disconnect)
        await asyncio.sleep(news.RETRY_SECONDS)


class _Games(_Followed):
    def __init__(self) -> None:
        super().__init__()
        self.tables: dict[str, _Audience] = {}
        self._stale: set[str] = set()
        self._doubted: set[str] = set()
        self._wake = asyncio.Event()

    def join(self, listener: _Listener) -> None:
        self.tables.setdefault(listener.ticket.game_id, _Audience()).listeners.add(listener)
        self.mark([listener.ticket.game_id])
        if not self._tasks:
            self._spawn(self._run())

    def leave(self, listener: _Listener) -> None:
        table = self.tables[listener.ticket.game_id]
        table.listeners.discard(listener)
        if not table.listeners:
            del self.tables[listener.ticket.game_id]

    def mark(self, ids: Collection[str]) -> None:
        self._stale.update(ids)
        self._wake.set()

    def doubt(self, ids: Collection[str]) -> None:
        """Polling also finds this process's own changes, which have been told already."""
        self._doubted.update(ids)
        self._wake.set()

    async def _run(self) -> None:
        while await self._wake.wait():
            self._wake.clear()
            stale, doubted, self._stale, self._doubted = self._stale, self._doubted, set(), set()
            try:
                await self._refresh(stale | await self._changed(doubted - stale))
            except Exception:  # noqa: BLE001
                self.mark(stale | doubted)
                await self._after_failure()

    async def _changed(self, ids: set[str]) -> set[str]:
        known = {one: table.update for one in ids if (table := self.tables.get(one))}
        stamps = await self._in_thread(events.stamps, list(known)) if known else {}
        return {one for one, told in known.items() if not told or told.stamp != stamps.get(one)}

    async def _refresh(self, ids: set[str]) -> None:
        """Read all stale games at once, so that the busier the site, the less each one costs."""
        # Whoever connects during the reading marks the table again, and is judged by a later one.
        waiting = {
            one: (table, list(table.listeners)) for one in ids if (table := self.tables.get(one))
        }
        if not waiting:
            return
        loop = asyncio.get_running_loop()

        def draw() -> set[str]:
            readings, failed = events.read(list(waiting)), set()
            for game_id, (table, listeners) in waiting.items():
                reading, flavours = readings.get(game_id), {one.flavour for one in listeners}
                try:
                    update = events.update(reading, flavours, table.update) if reading else None
                except Exception:
                    logger.exception("Game %s can't be drawn, and will be tried again.", game_id)
                    failed.add(game_id)
                else:
                    loop.call_soon_threadsafe(table.tell, listeners, update)
            return failed

        if failed := await self._in_thread(draw):
            loop.call_later(news.RETRY_SECONDS, self.mark, failed)


class _Leagues(_Followed):
    def __init__(self) -> None:
        super().__init__()
        # By league, then by the drawing function and its key.
        self.pages: dict[str, dict[tuple[str, str], _Page]] = {}

    def join(self, listener: _Listener) -> None:
        ticket = listener.ticket
        pages = self.pages.setdefault(ticket.league_id, {})
        if not (page := pages.get((ticket.view, ticket.key))):
            page = pages[ticket.view, ticket.key] = _Page()
            self._spawn(self._run(page, ticket))
        page.listeners.add(listener)
        page.stale.set()

    def leave(self, listener: _Listener) -> None:
        ticket = listener.ticket
        pages = self.pages[ticket.league_id]
        page = pages[ticket.view, ticket.key]
        page.listeners.discard(listener)
        if not page.listeners:
            page.stale.set()  # so that its task ends
            del pages[ticket.view, ticket.key]
        if not pages:
            del self.pages[ticket.league_id]

    def mark(self, ids: Collection[str]) -> None:
        for one in ids:
            for page in self.pages.get(one, {}).values():
                page.stale.set()

    async def _run(self, page: _Page, ticket: Ticket) -> None:
        while await page.stale.wait() and (listeners := list(page.listeners)):
            page.stale.clear()
            flavours = {listener.flavour for listener in listeners}
            try:
                update = await self._in_thread(events.draw_page, ticket, flavours, page.update)
            except Exception:  # noqa: BLE001
                page.stale.set()
                await self._after_failure()
            else:
                page.tell(listeners, update)
                await asyncio.sleep(_BETWEEN_DRAWINGS)
