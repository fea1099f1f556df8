"""Makes a new league from an archive. Nobody sees it until it is whole."""

from datetime import date, datetime, timedelta
from itertools import chain, count
from uuid import uuid4

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from accounts.models import User
from scorekeeper.common.once import once
from scorekeeper.exchange import jobs
from scorekeeper.exchange.models import Memory, Restore, Staging, State
from scorekeeper.exchange.staging import set_aside, taking_turns, touch
from scorekeeper.games.access import Author
from scorekeeper.games.lifecycle import edit_game, start_game
from scorekeeper.games.models import Game
from scorekeeper.games.write import record
from scorekeeper.leagues.locking import writing
from scorekeeper.leagues.models import LONGEST_TITLE, League, Player, Role
from scorekeeper.leagues.players import remember_names
from scorekeeper.leagues.seasons import save_season
from scorekeeper.nights.archiving import restore_night
from scorekeeper.rules.errors import InvalidError, RuleError
from scorekeeper.rules.names import name_key
from scorekeeper.standings import ledger

from .reading import Archive, ArchivedGame, read_archive, read_game


def restore(*, user: User, data: bytes, key: str | None = None) -> Restore:
    """Start restoring, once for each `key`. A small archive is done with when this returns."""
    archive, new_id = read_archive(data), uuid4()

    def begin() -> Restore:
        if any(job.state == State.RUNNING for job in user.restores.filter(status=State.RUNNING)):
            raise InvalidError(_("You are restoring another archive. Try again when it is done."))
        staging = set_aside(**archive.settings | {"name": _free_name(user, archive)})
        total = len(archive.games)
        return user.restores.create(id=new_id, status=State.RUNNING, staging=staging, total=total)

    with writing():
        job = once(key, user.restores.exclude(status=State.FAILED), begin) if key else begin()
    if job.pk != new_id or not (staging := job.staging):
        return job

    def work() -> None:
        _fill(staging, archive)
        _add_nights(staging, archive)
        with writing():
            touch(staging)
            owner = get_object_or_404(User, pk=user.pk)
            staging.league.memberships.create(user=owner, role=Role.OWNER)
            staging.league.state = League.State.OPEN
            staging.league.save(update_fields=["state"])
            job.league = staging.league
            jobs.finish(job)
            Staging.objects.filter(pk=staging.pk).delete()
        ledger.catch_up(staging.league)

    jobs.carry_out(job, staging, work)
    return Restore.objects.select_related("staging").get(pk=job.pk)


def _free_name(user: User, archive: Archive) -> str:
    """A league that is restored beside its original needs a name of its own."""
    name = archive.settings["name"]
    taken = set(user.memberships.values_list("league__name", flat=True))
    numbered = (f"{name[: LONGEST_TITLE - 8]} ({number})" for number in count(2))
    return next(one for one in chain([name], numbered) if one not in taken)


def _fill(staging: Staging, archive: Archive) -> None:
    league = staging.league
    with taking_turns():
        players = Player.objects.bulk_create(
            Player(league=league, key=name_key(player["name"]), **player)
            for player in archive.players
        )
        named = {player.name: player for player in players}
        remember_names(league, {k: named[n] for k, n in archive.nicknames.items() if n in named})
        Memory.objects.create(league=league, sheets=archive.sheets)
    for season in archive.seasons:
        with taking_turns():
            save_season(league_id=league.pk, season_id=None, **season)
    latest: dict[date, datetime] = {}
    for number, given in enumerate(archive.games, 1):
        try:
            game = read_game(given)
            # Games that began together were ordered by their ids, and here they get new ones.
            began = game.began_at
            if (before := latest.get(game.played_on)) and began <= before:
                began = before + timedelta(microseconds=1)
            latest[game.played_on] = began
            with taking_turns():
                touch(staging, games=1)
                write_game(league, game, began)
        except RuleError as error:
            problem = _("Game %(number)d of the archive is damaged. Export it again. %(cause)s")
            raise InvalidError(problem % {"number": number, "cause": error.detail}) from None


def write_game(league: League, game: ArchivedGame, began: datetime) -> Game:
    stored = start_game(
        league=league, sheet=game.sheet, played_on=game.played_on, name=game.name, began_at=began
    )
    edit_game(
        game_id=stored.pk,
        results_mode=game.results_mode,
        counts_if_ended=game.counts_if_ended,
        shows_chances=game.shows_chances,
    )
    return record(game_id=stored.pk, entries=game.entries, author=Author(), origins=game.origins)


def _add_nights(staging: Staging, archive: Archive) -> None:
    """Add those nights that an earlier run hasn't."""
    league = staging.league
    games = list(league.games.order_by("played_on", "created_at").values_list("pk", flat=True))
    done = league.nights.count()
    for number, night in enumerate(archive.nights[done:], done + 1):
        try:
            with taking_turns():
                touch(staging)
                restore_night(league, night, games)
        except RuleError as error:
            problem = _("Night %(number)d of the archive is damaged. Export it again. %(cause)s")
            raise InvalidError(problem % {"number": number, "cause": error.detail}) from None
