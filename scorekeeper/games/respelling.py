"""Writes a player's new name into the snapshots of their games."""

from collections.abc import Sequence
from uuid import UUID

from django.utils import timezone
from django_tasks import task

from scorekeeper.common.locking import taking_turns
from scorekeeper.common.tasks import Queued, queue
from scorekeeper.leagues.models import Player

from .models import Game, Seat

AT_ONCE = 10


def respell(player: Player) -> Queued:
    """Call this in the transaction that renames a player, or gives them another's seats.

    The games that were last played in change with it, and the others when the task is finished.
    """
    latest = player.seats.order_by("-game__changed_at").values_list("game", flat=True)
    _follow_seats(list(latest[:AT_ONCE]))
    return queue(respell_all, str(player.pk), here=True)


@task
def respell_all(player_id: str) -> None:
    seats = Seat.objects.filter(player=UUID(player_id))
    spelled = seats.values_list("game", "number", "player__name", "game__snapshot__seats")
    wrong = [
        game for game, number, name, stored in spelled if not stored or stored[number][0] != name
    ]
    for start in range(0, len(wrong), AT_ONCE):
        with taking_turns():
            _follow_seats(wrong[start : start + AT_ONCE])


def _follow_seats(game_ids: Sequence[UUID]) -> None:
    games = list(Game.objects.filter(pk__in=game_ids).select_for_update().order_by("pk"))
    seats = list(Seat.objects.filter(game__in=game_ids).values_list("game", "player__name"))
    for game in games:
        names = [name for game_id, name in seats if game_id == game.pk]
        # A game whose import was undone has lost its seats, and is about to go.
        if len(names) == len(game.sheet.names) and names != game.sheet.names:
            game.keep(game.sheet.renamed(names))
            game.changed_at = timezone.now()
            game.save(update_fields=["snapshot", "changed_at"])
