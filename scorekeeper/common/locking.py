"""The site-wide write lock."""

import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from uuid import UUID

from django.db import OperationalError, connection, transaction


class Turns:
    """A lock that threads get in the order they asked, so that none waits much longer than another.

    The databases' own locks, and Python's, let a latecomer jump the queue.
    """

    def __init__(self) -> None:
        self._waiting: deque[int] = deque()
        self._moved = threading.Condition()

    @contextmanager
    def take(self) -> Iterator[None]:
        me = threading.get_ident()
        with self._moved:
            # A thread that asks again from inside its own turn stays at the front.
            self._waiting.insert(0 if me in self._waiting else len(self._waiting), me)
            self._moved.wait_for(lambda: self._waiting[0] == me)
        try:
            yield
        finally:
            with self._moved:
                self._waiting.remove(me)
                self._moved.notify_all()


_queues = [Turns() for _ in range(64)]


@contextmanager
def writing(about: UUID | None = None) -> Iterator[None]:
    """Open a transaction that will write. Writers take turns: on SQLite all, else by `about`."""
    queue = _queues[hash(about) % len(_queues)] if about else None
    if connection.vendor == "sqlite":
        queue = _queues[0]
    # Inside a transaction the database's locks are held, and waiting for ours could deadlock.
    turn = queue.take() if queue and not connection.in_atomic_block else nullcontext()
    with turn, transaction.atomic():
        yield


class _LongWork(Turns):
    resumes_at = 0.0


_long_work = _LongWork()


@contextmanager
def taking_turns() -> Iterator[None]:
    """Write one short step of some long work. A bid waits for one such step at most.

    Between steps the database is left alone, as other processes can only look whether it is free.
    """
    if connection.in_atomic_block:
        with writing():
            yield
        return
    with _long_work.take() if connection.vendor == "sqlite" else nullcontext():
        time.sleep(max(_long_work.resumes_at - time.monotonic(), 0))
        with writing():
            start = time.monotonic()
            yield
        if connection.vendor == "sqlite":
            _long_work.resumes_at = (now := time.monotonic()) + (now - start) / 2


@contextmanager
def unless_busy() -> Iterator[None]:
    """For a write that can be left out, and that a reader mustn't wait for or fail on."""
    if connection.vendor != "sqlite":
        with suppress(OperationalError):
            yield
        return
    with connection.cursor() as cursor:
        (patience,) = cursor.execute("PRAGMA busy_timeout").fetchone()
        cursor.execute("PRAGMA busy_timeout = 0")
        try:
            with suppress(OperationalError):
                yield
        finally:
            cursor.execute(f"PRAGMA busy_timeout = {patience}")
