import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from uuid import UUID

from django.db import connection, transaction
from django.shortcuts import get_object_or_404

from .models import League

# SQLite lets waiting writers race for its lock by sleeping. Queueing here keeps their waits even.
_sqlite_writer = threading.RLock()


@contextmanager
def writing() -> Iterator[None]:
    """Open a transaction that will write."""
    # Inside a transaction SQLite's lock is already held, and waiting for ours could deadlock.
    queue = connection.vendor == "sqlite" and not connection.in_atomic_block
    with _sqlite_writer if queue else nullcontext(), transaction.atomic():
        yield


@contextmanager
def locked_league(league_id: UUID) -> Iterator[League]:
    """Yield a league that nobody else can change until the block commits."""
    with writing():
        yield get_object_or_404(League.objects.select_for_update(no_key=True), pk=league_id)
