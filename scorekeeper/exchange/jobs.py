"""Runs short work in its request, and long work in a thread of its own."""

import logging
import threading
from collections.abc import Callable

from django.core.exceptions import PermissionDenied
from django.db import connection
from django.http import Http404
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from scorekeeper.leagues.locking import writing
from scorekeeper.rules.errors import RuleError

from .models import Import, Restore, Staging, State
from .staging import sweep, throw_away

MOST_GAMES = 10_000
GAMES_WORTH_WAITING_FOR = 20

logger = logging.getLogger(__name__)


def run(work: Callable[[], None], games: int) -> None:
    if games <= GAMES_WORTH_WAITING_FOR:
        work()
        return
    language = translation.get_language()

    def in_the_background() -> None:
        try:
            with translation.override(language):
                work()
        finally:
            connection.close()

    threading.Thread(target=in_the_background, daemon=True).start()


def carry_out(job: Import | Restore, staging: Staging, work: Callable[[], None]) -> None:
    """Do a job that fills `staging`. However it fails, it says why and leaves nothing behind."""

    def guarded() -> None:
        try:
            work()
        except RuleError as error:
            _fail(job, staging, error.detail)
        except (Http404, PermissionDenied):
            _fail(job, staging, _("You may no longer add games here. Ask the league's owner."))
        except Exception:
            logger.exception("Job %s failed", job.pk)
            _fail(job, staging, "")
        sweep()

    run(guarded, job.total)


def finish(job: Import | Restore) -> None:
    job.status, job.finished_at, job.staging = State.DONE, timezone.now(), None
    job.save()


def _fail(job: Import | Restore, staging: Staging, problem: str) -> None:
    with writing():
        running = type(job).objects.filter(pk=job.pk, staging=staging.pk)
        running.update(status=State.FAILED, problem=problem)
        # With no mark left, the league was published before the failure.
        if Staging.objects.filter(pk=staging.pk).exists():
            throw_away(staging.league)
