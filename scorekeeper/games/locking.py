import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import TypeVar
from uuid import UUID
from weakref import WeakValueDictionary

from django.db import connection, transaction
from django.shortcuts import get_object_or_404
from django.utils import timezone

from scorekeeper.common.locking import Turns, writing
from scorekeeper.leagues import bookkeeping

from .models import Game, Status
from .signals import game_changed, result_changed

Worked = TypeVar("Worked")

_TRIES = 3
_tables: WeakValueDictionary[UUID, Turns] = WeakValueDictionary()
_finding_a_table = threading.Lock()


@contextmanager
def locked(game_id: UUID) -> Iterator[Game]:
    """Yield a game that nobody else can change until the block commits."""
    with _turn_at(game_id), writing(game_id):
        yield get_object_or_404(Game.objects.select_for_update(), pk=game_id)


@contextmanager
def locked_after(game_id: UUID, work: Callable[[Game], Worked]) -> Iterator[tuple[Game, Worked]]:
    """Lock a game, and yield it with what `work` made of it before that. `work` only reads.

    Meanwhile only this game's own writers wait. If another process changes it, `work` is repeated.
    """
    with _turn_at(game_id):
        for _try in range(0 if connection.in_atomic_block else _TRIES):
            game = get_object_or_404(Game, pk=game_id)
            same = Game.objects.filter(
                pk=game_id, changed_at=game.changed_at, league=game.league_id
            )
            try:
                worked = work(game)
            except Exception:
                # It may have read a sheet and entries that didn't belong together.
                if same.exists():
                    raise
                continue
            with writing(game_id):
                if same.select_for_update().values_list("pk").first():
                    yield game, worked
                    return
        with locked(game_id) as game:
            yield game, work(game)


def _turn_at(game_id: UUID) -> AbstractContextManager[None]:
    # Inside a transaction the database's locks are held, and waiting for ours could deadlock.
    if connection.in_atomic_block:
        return nullcontext()
    with _finding_a_table:
        return _tables.setdefault(game_id, Turns()).take()


def save_and_announce(game: Game, *fields: str, was_over: bool = False) -> None:
    game.changed_at = timezone.now()
    game.save(update_fields=["changed_at", *fields])
    if fields and (was_over or game.status != Status.PLAYING):
        file_result(game)
    announce(game.pk)


def file_result(game: Game, *, deleted: bool = False) -> None:
    """Bring the standings in step with a game that is over, or was until now."""
    bookkeeping.ledger.file_game(game, deleted=deleted)
    bookkeeping.nights.note_finish(game)
    result_changed.send(Game, game=game, **({"deleted": True} if deleted else {}))


def announce(game_id: UUID) -> None:
    transaction.on_commit(lambda: game_changed.send(Game, game_id=game_id), robust=True)
