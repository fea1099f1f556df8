"""The site-wide write lock."""

import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from uuid import UUID

from django.db import connection, transaction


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
