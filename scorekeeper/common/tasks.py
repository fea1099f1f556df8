"""Work that must be finished even if the server is killed, on django-tasks' queue in the database.

Whoever runs a task renews its `started_at`, so a task that has gone silent has lost its process.
It is then run again, so every task must be safe to repeat, even while its first run goes on.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.db import Error, connection
from django.utils import timezone
from django_tasks.base import Task
from django_tasks_db.models import DBTaskResult

from .locking import writing

Row = DBTaskResult[..., Any]


@dataclass(frozen=True)
class Queued:
    """A task in the queue. If it is to be run `here`, the worker takes it only if we die."""

    row: Row
    here: bool

    def finish(self, **more: Callable[..., object]) -> None:
        """Call this once the transaction that queued the task is over."""
        if self.here:
            with kept_alive(self.row):
                self.row.task.call(*self.row.args_kwargs["args"], **more)
            with writing():
                self.row.delete()


def queue(task: Task[..., None], *args: object, here: bool = False) -> Queued:
    """Call this in the transaction that makes the task necessary, so that both hold or neither."""
    with writing():
        row = DBTaskResult.objects.get(pk=task.enqueue(*args).id)
        if here:
            row.claim("request")
    return Queued(row, here)


def queue_once(task: Task[..., None], *args: object) -> None:
    """Leave a task to the worker, unless the same is waiting already."""
    waiting = DBTaskResult.objects.ready().filter(task_path=task.module_path)
    if not waiting.filter(args_kwargs__args=list(args)).exists():
        queue(task, *args)


@contextmanager
def kept_alive(row: Row) -> Iterator[None]:
    over = threading.Event()

    def beat() -> None:
        while not over.wait(settings.TASK_SILENCE.total_seconds() / 4):
            with suppress(Error), writing():
                DBTaskResult.objects.running().filter(pk=row.pk).update(started_at=timezone.now())
            connection.close()

    # Inside a transaction nobody else can see the task, or write.
    if not connection.in_atomic_block:
        threading.Thread(target=beat, name="heartbeat", daemon=True).start()
    try:
        yield
    finally:
        over.set()
