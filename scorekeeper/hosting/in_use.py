"""Keeps a restore and a serving site apart. A lock goes with its process, however that ends."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management.base import CommandError
from filelock import ReadWriteLock, Timeout


@contextmanager
def serving() -> Iterator[None]:
    """Several servers may share a data folder."""
    with _holding(alone=False, otherwise="A backup is being put back. Start again when it is."):
        yield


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
