from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.shortcuts import get_object_or_404

from scorekeeper.common.locking import Turns, writing

from .models import League

# Release 0.1.0 had the write lock here.
__all__ = ["Turns", "locked_league", "writing"]


@contextmanager
def locked_league(league_id: UUID) -> Iterator[League]:
    """Yield a league that nobody else can change until the block commits."""
    with writing():
        kept = League.objects.exclude(state=League.State.DISCARDED)
        yield get_object_or_404(kept.select_for_update(no_key=True), pk=league_id)
