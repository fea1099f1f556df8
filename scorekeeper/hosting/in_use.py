"""Keeps a restore and a serving site apart. A lock goes with its process, however that ends."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management.base import CommandError
from filelock import ReadWriteLock, Timeout

_until_exit = ExitStack()


def begin_serving() -> None:
    """Each of a site's processes calls this, since one may outlive the `serve` that started it.

    The lock is never given back: a long request or a task may still be writing after Ctrl-C.
    """
    refusal = "A backup is being put back. Start again when it is."
    _until_exit.enter_context(_holding(alone=False, otherwise=refusal))


@contextmanager
def restoring() -> Iterator[None]:
    refusal = "The site is serving. Stop it, then restore. Nothing was changed."
    with _holding(alone=True, otherwise=refusal):
        yield


@contextmanager
def _holding(*, alone: bool, otherwise: str) -> Iterator[None]:
    lock = ReadWriteLock(Path(settings.DATA_DIR, "in-use.lock"), timeout=1)
    with ExitStack() as held:
        try:
            held.enter_context(lock.write_lock() if alone else lock.read_lock())
        except Timeout:
            raise CommandError(otherwise) from None
        yield
