"""Large exports for the pages: the worker writes the file, and its owner fetches it later."""

import zlib
from contextlib import suppress
from datetime import timedelta

from django.db.models import Q, QuerySet
from django.http import HttpResponse
from django.utils import timezone, translation
from django_tasks import task

from accounts.models import User
from scorekeeper.common.locking import taking_turns, writing
from scorekeeper.common.tasks import queue
from scorekeeper.games.access import games_of
from scorekeeper.leagues.models import League

from . import downloads
from .exporting.walking import Progress
from .models import Export, State

GAMES_DOWNLOADED_AT_ONCE = 100
KEPT_FOR = timedelta(days=1)
LEAGUE_ENDINGS = (*downloads.WRITERS, "json")


class _UnwantedError(Exception):
    pass


def is_large(user: User, league: League | None = None) -> bool:
    return (league.games if league else games_of(user)).count() > GAMES_DOWNLOADED_AT_ONCE


def exports_of(user: User) -> QuerySet[Export]:
    """Someone who has left a league has lost its files too."""
    allowed = Q(league=None) | Q(league__in=user.memberships.values("league"))
    return user.exports.filter(allowed).defer("compressed")


def prepare(*, user: User, league: League | None, ending: str) -> Export:
    """Queue an export, unless the same is under way. It takes the place of an older one."""
    total = league.games.count() if league else games_of(user).count()
    with writing():
        same = exports_of(user).filter(league=league, ending=ending)
        if (export := same.first()) and export.state == State.RUNNING:
            return export
        same.delete()
        export = Export(user=user, league=league, ending=ending, total=total)
        export.task = queue(write_file, str(export.pk), translation.get_language()).row
        export.save()
    return export


def file_of(export: Export) -> HttpResponse:
    return HttpResponse(zlib.decompress(export.compressed or b""), headers=export.headers)


def drop_old_files() -> None:
    if (old := Export.objects.filter(created_at__lt=timezone.now() - KEPT_FOR)).exists():
        with taking_turns():
            old.delete()


@task
def write_file(export_id: str, language: str) -> None:
    wanted = Export.objects.filter(pk=export_id, compressed=None)
    if not (export := wanted.first()):
        return
    walked = 0

    def progress(games: int) -> None:
        nonlocal walked
        walked += games
        # An account's file holds each game twice: in an archive, and as CSV.
        done = min(walked if export.league else walked // 2, export.total)
        with writing():
            if not wanted.update(done=done):
                raise _UnwantedError

    with suppress(_UnwantedError), translation.override(language):
        file = _download(export, progress)
        compressed = zlib.compress(file.content)
        with taking_turns():
            wanted.update(headers=dict(file.headers), compressed=compressed)


def _download(export: Export, progress: Progress) -> HttpResponse:
    if export.league is None:
        return downloads.account_file(export.user, progress)
    if export.ending == "json":
        return downloads.archive_file(export.league, progress)
    return downloads.league_file(export.league, export.ending, progress)
