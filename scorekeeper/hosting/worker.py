"""Runs the queued tasks. Each server process has a worker, in a thread beside its requests.

There it shares their write lock, needs no signals, and can't outlive the server.
"""

import logging
import threading
import time
from uuid import uuid4

from django.conf import settings
from django.db import connection
from django.db.models import Q
from django.utils import timezone
from django_tasks import DEFAULT_TASK_BACKEND_ALIAS, TaskResultStatus
from django_tasks_db.management.commands.db_worker import Worker
from django_tasks_db.models import DBTaskResult

from scorekeeper.common.locking import writing
from scorekeeper.common.tasks import Row, kept_alive
from scorekeeper.exchange.preparing import drop_old_files
from scorekeeper.exchange.staging import throw_away_abandoned

# A task that kills its server mustn't do so for ever.
MOST_ATTEMPTS = 10
_LOOKS_EVERY, _TIDIES_EVERY = 0.25, 2

logger = logging.getLogger(__name__)


def start() -> None:
    threading.Thread(target=_work, name="worker", daemon=True).start()


def take_back_silent_tasks() -> None:
    """django-tasks-db never looks at a task again once it has failed, or its process has died."""
    silent = DBTaskResult.objects.filter(
        ~Q(status=TaskResultStatus.READY), started_at__lt=timezone.now() - settings.TASK_SILENCE
    )
    for row in silent.all():
        with writing():
            if row.status == TaskResultStatus.SUCCESSFUL or len(row.worker_ids) >= MOST_ATTEMPTS:
                silent.filter(pk=row.pk).delete()
            else:
                silent.filter(pk=row.pk).update(status=TaskResultStatus.READY)


class _Worker(Worker):
    def run_task(self, db_task_result: Row) -> None:
        with kept_alive(db_task_result):
            super().run_task(db_task_result)


def _work() -> None:
    worker = _Worker(
        queue_names=["*"],
        excluded_queue_names=[],
        backend_name=DEFAULT_TASK_BACKEND_ALIAS,
        worker_id=uuid4().hex,
        batch=True,
        interval=0,
        startup_delay=False,
        max_tasks=None,
    )
    tidy_at = 0.0
    while True:
        try:
            if time.monotonic() >= tidy_at:
                tidy_at = time.monotonic() + _TIDIES_EVERY
                take_back_silent_tasks()
                throw_away_abandoned()
                drop_old_files()
            # Left to itself, the library's worker takes the write lock just to look.
            if DBTaskResult.objects.ready().exists():
                worker.run()
        except Exception as error:  # noqa: BLE001
            logger.warning("Long jobs have to wait: %r", error)
            connection.close()
            time.sleep(_TIDIES_EVERY)
        time.sleep(_LOOKS_EVERY)
