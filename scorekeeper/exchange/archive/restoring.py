"""Makes a new league from an archive. Nobody sees it until it is whole."""

import zlib
from collections.abc import Iterator
from datetime import date, datetime, timedelta
from itertools import chain, count
from uuid import UUID, uuid5

from django.db.models import Max
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django_tasks import task

from accounts.models import User
from scorekeeper.common.once import once
from scorekeeper.common.tasks import Queued
from scorekeeper.exchange import jobs
from scorekeeper.exchange.filling import WholeGame, played
from scorekeeper.exchange.models import Memory, Restore, Staging, State
from scorekeeper.exchange.staging import set_aside, taking_turns, touch
from scorekeeper.games.access import Author
from scorekeeper.games.lifecycle import ZONES_APART, check_date
from scorekeeper.leagues.limits import check_room_for_league
from scorekeeper.leagues.locking import writing
from scorekeeper.leagues.models import LONGEST_TITLE, League, Player, Role
from scorekeeper.leagues.players import remember_names
from scorekeeper.leagues.seasons import save_season
from scorekeeper.nights.archiving import restore_night
from scorekeeper.rules.errors import InvalidError, RuleError
from scorekeeper.rules.names import name_key
from scorekeeper.standings import ledger

from .reading import Archive, ArchivedGame, read_archive, read_game

_PLAYERS_AT_ONCE = 200


def restore(*, user: User, data: bytes, key: str | None = None) -> Restore:
    """Start restoring, once for each `key`. A small archive is done with when this returns."""
    archive, compressed = read_archive(data), zlib.compress(data, 1)
    restores = user.restores.defer("archive")
    begun: list[Queued] = []

    def begin() -> Restore:
        if any(job.state == State.RUNNING for job in restores.filter(status=State.RUNNING)):
            raise InvalidError(_("You are restoring another archive. Try again when it is done."))
        check_room_for_league(user)
        staging = set_aside(**archive.settings | {"name": _free_name(user, archive)})
        total = len(archive.games)
        begun.append(jobs.begin(restore_games, staging, total))
        return user.restores.create(
            status=State.RUNNING, staging=staging, total=total, archive=compressed
        )

    with writing():
        job = once(key, restores.exclude(status=State.FAILED), begin) if key else begin()
    for restoring in begun:
        restoring.finish()
    return restores.select_related("staging").get(pk=job.pk)


@task
def restore_games(staging_id: str, language: str) -> None:
    jobs.resume(Restore, staging_id, language, _restore)


def _restore(job: Restore, staging: Staging) -> None:
    league, archive = staging.league, read_archive(zlib.decompress(job.archive or b""))
    _set_up(staging, archive)
    jobs.fill(staging, lambda done: _games(league, archive, done))
    _add_nights(staging, archive)
    ledger.catch_up(league)
    with writing():
        touch(staging)
        owner = get_object_or_404(User, pk=job.user_id, is_active=True)
        league.memberships.create(user=owner, role=Role.OWNER)
        league.state = League.State.OPEN
        league.save(update_fields=["state"])
        job.league, job.archive = league, None
        jobs.finish(job)
        Staging.objects.filter(pk=staging.pk).delete()


def _free_name(user: User, archive: Archive) -> str:
    """A league that is restored beside its original needs a name of its own."""
    name = archive.settings["name"]
    taken = set(user.memberships.values_list("league__name", flat=True))
    numbered = (f"{name[: LONGEST_TITLE - 8]} ({number})" for number in count(2))
    return next(one for one in chain([name], numbered) if one not in taken)


def _set_up(staging: Staging, archive: Archive) -> None:
    """Add what comes before the games, as far as an earlier run hasn't."""
    league = staging.league
    players = [Player(league=league, key=name_key(one["name"]), **one) for one in archive.players]
    for start in range(0, len(players), _PLAYERS_AT_ONCE):
        with taking_turns():
            touch(staging)
            some = players[start : start + _PLAYERS_AT_ONCE]
            Player.objects.bulk_create(some, ignore_conflicts=True)
    named = {player.name: player for player in league.players.all()}
    with taking_turns():
        touch(staging)
        remember_names(league, {k: named[n] for k, n in archive.nicknames.items() if n in named})
        Memory(league=league, sheets=archive.sheets).save()
    for earlier, season in enumerate(archive.seasons):
        with taking_turns():
            touch(staging)
            if league.seasons.count() == earlier:
                save_season(league_id=league.pk, season_id=None, **season)


def _games(league: League, archive: Archive, done: int) -> Iterator[WholeGame]:
    days = league.games.order_by().values_list("played_on")
    latest: dict[date, datetime] = dict(days.annotate(Max("created_at")))
    for number, given in enumerate(archive.games[done:], done + 1):
        try:
            game = read_game(given)
            # Games that began together were ordered by their ids, and here they get new ones.
            began = game.began_at
            if (before := latest.get(game.played_on)) and began <= before:
                began = before + timedelta(microseconds=1)
            latest[game.played_on] = began
            yield played_again(league, game, began, id=_game_id(league, number))
        except RuleError as error:
            problem = _("Game %(number)d of the archive is damaged. Export it again. %(cause)s")
            raise InvalidError(problem % {"number": number, "cause": error.detail}) from None


def _game_id(league: League, number: int) -> UUID:
    """A night names its games by their places in the archive, and any run can find them by this."""
    return uuid5(league.pk, str(number))


def played_again(league: League, game: ArchivedGame, began: datetime, **fields: UUID) -> WholeGame:
    check_date(league, game.played_on, days_ahead=ZONES_APART)
    return played(
        league,
        game.sheet,
        game.entries,
        Author(),
        game.origins,
        name=game.name,
        played_on=game.played_on,
        created_at=began,
        results_mode=game.results_mode,
        counts_if_ended=game.counts_if_ended,
        shows_chances=game.shows_chances,
        **fields,
    )


def _add_nights(staging: Staging, archive: Archive) -> None:
    """Add those nights that an earlier run hasn't."""
    league = staging.league
    games = [_game_id(league, number) for number in range(1, len(archive.games) + 1)]
    done = league.nights.count()
    for number, night in enumerate(archive.nights[done:], done + 1):
        try:
            with taking_turns():
                touch(staging)
                restore_night(league, night, games)
        except RuleError as error:
            problem = _("Night %(number)d of the archive is damaged. Export it again. %(cause)s")
            raise InvalidError(problem % {"number": number, "cause": error.detail}) from None
