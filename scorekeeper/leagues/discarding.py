"""Deleting a league: out of everyone's reach at once, and out of the database bit by bit."""

from django.apps import apps
from django_tasks import task

from scorekeeper.common.deleting import delete_in_turns
from scorekeeper.common.locking import writing
from scorekeeper.common.tasks import Queued, queue

from .models import League, Player

GAMES_CLEARED_IN_A_REQUEST = 200


def discard(league: League) -> Queued:
    with writing():
        League.objects.filter(pk=league.pk).update(
            state=League.State.DISCARDED, private_to=None, public_token=None, is_demo=False
        )
        league.memberships.all().delete()
        league.invites.all().delete()
        apps.get_model("games.Link").objects.filter(game__league=league).delete()
        large = league.games.order_by()[GAMES_CLEARED_IN_A_REQUEST:].exists()
        return queue(clear_away, str(league.pk), here=not large)


@task(priority=-10)
def clear_away(league_id: str) -> None:
    discarded = League.objects.filter(pk=league_id, state=League.State.DISCARDED)
    delete_in_turns(discarded, last=[Player])
