"""What imports and restores share. Each is a task that fills a hidden league, then shows it.

A task may be run again, even while its first run goes on. It carries on from the games that the
hidden league has, and only one run gets to show them.
"""

import logging
from collections.abc import Callable, Iterable
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db import InterfaceError, OperationalError
from django.http import Http404
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from django_tasks.base import Task

from scorekeeper.common.locking import taking_turns, writing
from scorekeeper.common.tasks import Queued, queue
from scorekeeper.rules.errors import RuleError

from .filling import Load, WholeGame, in_loads
from .models import Import, Restore, Staging, State
from .staging import throw_away, touch

MOST_GAMES = 10_000
GAMES_WORTH_WAITING_FOR = 20

logger = logging.getLogger(__name__)


def run(work: Callable[[], None], games: int) -> None:
    """As release 0.1.0 had it. Only a task can be queued, so this does the work at once."""
    work()


def begin(task: Task[..., None], staging: Staging, games: int, *args: object) -> Queued:
    """Queue a task that takes the hidden league's id, a language, and `args`."""
    here = games <= GAMES_WORTH_WAITING_FOR
    queued = queue(task, str(staging.pk), translation.get_language(), *args, here=here)
    staging.task = queued.row
    staging.save(update_fields=["task"])
    return queued


def resume(
    kind: type[Import | Restore], staging_id: str, language: str, work: Callable[..., None]
) -> None:
    """Call `work` with the job and its `Staging`, unless it is over or was deleted."""
    staging = Staging.objects.select_related("league").filter(pk=UUID(staging_id)).first()
    job = kind.objects.filter(staging=UUID(staging_id), status=State.RUNNING).first()
    if staging and job:
        with translation.override(language):
            carry_out(job, staging, lambda: work(job, staging))
    elif staging:
        _give_up(staging)


def carry_out(job: Import | Restore, staging: Staging, work: Callable[[], None]) -> None:
    """Do a job that fills `staging`. However it fails, it says why and leaves nothing behind."""
    try:
        work()
    except RuleError as error:
        _give_up(staging, error.detail)
    except (Http404, PermissionDenied):
        _give_up(staging, _("You may no longer add games here. Ask the league's owner."))
    except (InterfaceError, OperationalError):
        raise  # The database is away. The task is run again when it is back.
    except Exception:
        logger.exception("Job %s failed", job.pk)
        _give_up(staging)


def fill(staging: Staging, games_from: Callable[[int], Iterable[WholeGame]]) -> None:
    """Store the games that the hidden league lacks. `games_from` skips as many as it is given."""
    counted = Staging.objects.filter(pk=staging.pk).values_list("games", flat=True)
    done = staging.games
    while True:
        for games in in_loads(games_from(done)):
            load = Load(staging.league, games)
            with taking_turns():
                touch(staging)
                if (stored := counted.get()) != done:
                    done = stored  # Another run is ahead.
                    break
                load.save()
                touch(staging, games=len(games))
            done += len(games)
        else:
            return


def finish(job: Import | Restore) -> None:
    job.status, job.finished_at, job.staging = State.DONE, timezone.now(), None
    job.save()


def _give_up(staging: Staging, problem: str = "") -> None:
    with writing():
        # With no mark left, the league was published or thrown away before.
        if not Staging.objects.select_for_update().filter(pk=staging.pk).first():
            return
        failed = {"status": State.FAILED, "problem": problem}
        Import.objects.filter(staging=staging.pk).update(**failed)
        Restore.objects.filter(staging=staging.pk).update(**failed)
        clearing = throw_away(staging.league)
    clearing.finish()
