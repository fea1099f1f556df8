from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db import transaction
from django.http import Http404
from django.utils import timezone

from scorekeeper.common.locking import writing
from scorekeeper.leagues import bookkeeping

from .models import Game, Status
from .signals import game_changed, result_changed


@contextmanager
def locked(game_id: UUID) -> Iterator[Game]:
    """Yield a game that nobody else can change until the block commits."""
    with writing(game_id):
        try:
            game = Game.objects.select_for_update().get(pk=game_id)
        except Game.DoesNotExist:
            raise Http404 from None
        yield game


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
