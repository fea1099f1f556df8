import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from uuid import UUID

from django.db import connection, transaction
from django.http import Http404
from django.utils import timezone

from .models import Game
from .signals import game_changed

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
def locked(game_id: UUID) -> Iterator[Game]:
    """Yield a game that nobody else can change until the block commits."""
    with writing():
        try:
            game = Game.objects.select_for_update().get(pk=game_id)
        except Game.DoesNotExist:
            raise Http404 from None
        yield game


def save_and_announce(game: Game, *fields: str) -> None:
    game.changed_at = timezone.now()
    game.save(update_fields=["changed_at", *fields])
    announce(game.pk)


def announce(game_id: UUID) -> None:
    transaction.on_commit(lambda: game_changed.send(Game, game_id=game_id), robust=True)
