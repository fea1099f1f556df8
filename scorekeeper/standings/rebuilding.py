"""Works all that is derived out afresh from the entries."""

from collections.abc import Callable
from uuid import UUID

from django.http import Http404
from django_tasks import task

from scorekeeper.games.locking import locked_after
from scorekeeper.games.models import Game
from scorekeeper.leagues.models import League

from . import ledger


@task(priority=-10)
def rebuild_all(tell: Callable[[int, int], object] = lambda done, total: None) -> None:
    leagues = League.objects.exclude(state=League.State.DISCARDED)
    game_ids = list(Game.objects.filter(league__in=leagues).values_list("pk", flat=True))
    for done, game_id in enumerate(game_ids, 1):
        _replay(game_id)
        tell(done, len(game_ids))
    for league in leagues:
        ledger.rebuild(league)


def _replay(game_id: UUID) -> None:
    try:
        with locked_after(game_id, Game.replay) as (game, sheet):
            game.keep(sheet)
            game.save(update_fields=["snapshot", "status"])
    except Http404:
        return  # deleted meanwhile
