"""The backups that the site keeps in its data folder, and the one that it makes each day."""

import logging
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.core.management.base import CommandError
from django.db import connection
from django.db.models import TextChoices
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from filelock import FileLock

from .backups import back_up

logger = logging.getLogger(__name__)


class Reason(TextChoices):
    DAILY = "daily", _("Daily backup")
    BY_HAND = "by-hand", _("Made on this page")
    MIGRATING = "before-migrating", _("Before an upgrade")
    RESTORING = "before-restoring", _("Before a backup was put back")


# The others are rare, and stay until the host deletes them.
MOST_KEPT = {Reason.DAILY: 7, Reason.BY_HAND: 3}
_DAY = timedelta(days=1)
_LOOKS_EVERY = timedelta(minutes=10)


@dataclass(frozen=True)
class Backup:
    file: Path
    reason: Reason
    made_at: datetime
    size: int


def folder() -> Path:
    return Path(settings.DATA_DIR, "backups")


def kept() -> list[Backup]:
    """Return the backups, newest first. A file with a name of the host's own isn't ours."""
    found = []
    for reason in Reason:
        for file in folder().glob(f"{reason}-*"):
            with suppress(ValueError, FileNotFoundError):
                made_at = datetime.strptime(file.name, _name(reason)).replace(tzinfo=UTC)
                found.append(Backup(file, reason, made_at, file.stat().st_size))
    return sorted(found, key=lambda backup: backup.made_at, reverse=True)


def add(reason: Reason) -> Path:
    """Make a backup. Older ones go only once it has passed its check."""
    target = folder() / timezone.now().strftime(_name(reason))
    try:
        folder().mkdir(exist_ok=True)
        with FileLock(Path(settings.DATA_DIR, "backups.lock")):
            for left_by_a_crash in folder().glob(f"{reason}-*.part*"):
                left_by_a_crash.unlink()
            back_up(target, overwrite=True)
    except OSError as error:
        raise CommandError(f"Can't write {target}: {error}") from None
    if most := MOST_KEPT.get(reason):
        others = [one.file for one in kept() if one.reason == reason and one.file != target]
        for file in others[most - 1 :]:
            # Windows won't delete a file that is being downloaded. It goes next time.
            with suppress(OSError):
                file.unlink()
    return target


def is_overdue() -> bool:
    return not _has_daily_within(_DAY + 2 * _LOOKS_EVERY)


def add_daily_if_due() -> None:
    if not _has_daily_within(_DAY):
        try:
            add(Reason.DAILY)
        except CommandError as error:
            logger.error("The daily backup failed, and will be tried again. %s", error)


def start_daily_backups() -> None:
    def keep_looking() -> None:
        # A laptop sleeps and is switched off, so the clock decides and not a day-long timer.
        while True:
            add_daily_if_due()
            time.sleep(_LOOKS_EVERY.total_seconds())

    if connection.vendor == "sqlite":
        threading.Thread(target=keep_looking, name="daily backups", daemon=True).start()


def _has_daily_within(span: timedelta) -> bool:
    now = timezone.now()
    return any(one.reason == Reason.DAILY and now - span < one.made_at <= now for one in kept())


def _name(reason: Reason) -> str:
    return f"{reason}-%Y%m%d-%H%M%S.sqlite3"
