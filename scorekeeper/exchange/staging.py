"""Hidden leagues, filled in short transactions so that other tables can play on."""

from typing import Any

from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from scorekeeper.common.locking import taking_turns as taking_turns
from scorekeeper.common.locking import writing
from scorekeeper.common.tasks import Queued
from scorekeeper.leagues.discarding import clear_away, discard
from scorekeeper.leagues.models import League
from scorekeeper.rules.errors import InvalidError

from .models import Restore, Staging, given_up_before


def set_aside(**settings: Any) -> Staging:
    """Make a hidden league, to be filled."""
    league = League.objects.create(state=League.State.FILLING, **settings)
    return Staging.objects.create(league=league)


def touch(staging: Staging, games: int = 0) -> None:
    """Count games in, and lock the league. If it was given up, it may be half swept away."""
    alive = Staging.objects.filter(~_abandoned(), pk=staging.pk)
    if not alive.update(touched_at=timezone.now(), games=F("games") + games):
        raise InvalidError(_("This was interrupted, and nothing was stored. Try again."))


def throw_away(league: League) -> Queued:
    """Put a league out of everyone's reach at once, and queue its deletion."""
    with writing():
        Restore.objects.filter(staging=league.pk).update(archive=None)
        Staging.objects.filter(league=league).delete()
        return discard(league)


def throw_away_abandoned() -> None:
    for staging in Staging.objects.filter(_abandoned()).select_related("league"):
        throw_away(staging.league).finish()


def sweep() -> None:
    """Delete all that was thrown away or abandoned, without waiting for the worker."""
    throw_away_abandoned()
    for league in League.objects.filter(state=League.State.DISCARDED):
        clear_away.call(str(league.pk))


def _abandoned() -> Q:
    return Q(task=None, touched_at__lt=given_up_before())
