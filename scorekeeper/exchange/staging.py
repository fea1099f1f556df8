"""Hidden leagues, filled and emptied in short transactions so that other tables can play on."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from scorekeeper.games.models import Game, Link
from scorekeeper.leagues.locking import writing
from scorekeeper.leagues.models import League
from scorekeeper.rules.errors import InvalidError

from .models import PATIENCE, Staging, given_up_before

_DELETED_AT_ONCE = 25


@contextmanager
def taking_turns() -> Iterator[None]:
    """Write, then stand back: neither SQLite's lock nor ours goes to whoever waited longest."""
    with writing():
        start = time.monotonic()
        yield
    time.sleep((time.monotonic() - start) / 3)


def set_aside(**settings: Any) -> Staging:
    """Make a hidden league, to be filled."""
    league = League.objects.create(state=League.State.FILLING, **settings)
    return Staging.objects.create(league=league)


def touch(staging: Staging, games: int = 0) -> None:
    """Show that the work goes on. Too late for that, the league may be half swept away."""
    alive = Staging.objects.filter(pk=staging.pk, touched_at__gte=given_up_before())
    if not alive.update(touched_at=timezone.now(), games=F("games") + games):
        raise InvalidError(_("This was interrupted, and nothing was stored. Try again."))


def throw_away(league: League) -> None:
    """Put a league out of everyone's reach at once, for `sweep` to delete."""
    with writing():
        hidden = {"state": League.State.DISCARDED, "private_to": None, "public_token": None}
        if not League.objects.filter(pk=league.pk).update(**hidden):
            return
        league.memberships.all().delete()
        league.invites.all().delete()
        Link.objects.filter(game__league=league).delete()
        stale = {"touched_at": given_up_before() - PATIENCE}
        Staging.objects.update_or_create(league=league, defaults=stale)


def sweep() -> None:
    """Delete what was thrown away, and what a process left behind when it died."""
    stale = Staging.objects.filter(touched_at__lt=given_up_before())
    for league_id in list(stale.values_list("league", flat=True)):
        games = Game.objects.filter(league=league_id).values_list("pk", flat=True)
        while some := list(games[:_DELETED_AT_ONCE]):
            with taking_turns():
                Game.objects.filter(pk__in=some).delete()
        with writing():
            League.objects.filter(pk=league_id).delete()
