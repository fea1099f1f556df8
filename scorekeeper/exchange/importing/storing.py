"""Stores an import, all or nothing: its games are written out of sight, then moved in at once."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _
from django_tasks import task

from accounts.models import User
from scorekeeper.exchange import jobs
from scorekeeper.exchange.archive.writing import archived
from scorekeeper.exchange.filling import Entries, WholeGame, played
from scorekeeper.exchange.models import Import, ImportedGame, Staging, State, Upload
from scorekeeper.exchange.reading import SheetError
from scorekeeper.exchange.staging import set_aside, taking_turns, throw_away, touch
from scorekeeper.games.access import Author
from scorekeeper.games.locking import announce
from scorekeeper.games.models import Game
from scorekeeper.games.signals import result_changed
from scorekeeper.leagues.access import membership_for
from scorekeeper.leagues.limits import check_room_for_players
from scorekeeper.leagues.locking import locked_league
from scorekeeper.leagues.models import LONGEST_TITLE, League, Membership, Role
from scorekeeper.leagues.players import remember_names
from scorekeeper.rules.errors import InvalidError, RuleError
from scorekeeper.rules.names import name_key
from scorekeeper.standings import ledger

from .conversion import blank_for, convert, entries_for
from .corrections import Corrections
from .drafts import check_open, data_of, plan_of
from .memory import remember_sheet
from .plan import Plan, PlannedGame, forget_survey, make_plan
from .repeats import source_of, totals_of
from .undoing import take_out

# For each game to store, its number in the sheet and the id of any game that it replaces.
Chosen = list[tuple[int, str | None]]


def store(*, batch: Import, member: Membership) -> Import:
    """Start storing. A short import is over when this returns."""
    check_open(batch)
    planned_at, plan = timezone.now(), plan_of(batch)
    if isinstance(plan, SheetError):
        raise InvalidError(plan.detail)
    if plan.obstacles:
        raise InvalidError(plan.obstacles[0])
    check_room_for_players(batch.league, (match.name for match in plan.players))
    with locked_league(batch.league_id) as league:
        # The plan knows which games are there already only if no other import overlaps it.
        running = league.imports.filter(status=State.RUNNING)
        if league.imports.filter(finished_at__gte=planned_at).exists() or any(
            other.state == State.RUNNING for other in running
        ):
            raise InvalidError(_("Another import is under way here. Try again when it is done."))
        batch = get_object_or_404(league.imports, pk=batch.pk, corrections=batch.corrections)
        check_open(batch)
        staging = set_aside(time_zone=league.time_zone)
        batch.status, batch.staging, batch.problem = State.RUNNING, staging, ""
        batch.user, batch.total = member.user, len(plan.new_games)
        batch.save()
        # The league may change before the task is done. What was agreed to mustn't.
        names = {name_key(match.written): match.name for match in plan.players}
        chosen = [
            (game.number, str(game.corrects.id) if game.corrects and game.replaces else None)
            for game in plan.new_games
        ]
        storing = jobs.begin(store_games, staging, batch.total, names, chosen)
    storing.finish()
    return get_object_or_404(Import.objects.select_related("staging"), pk=batch.pk)


@task
def store_games(staging_id: str, language: str, names: dict[str, str], chosen: Chosen) -> None:
    def work(batch: Import, staging: Staging) -> None:
        corrections = replace(Corrections.from_json(batch.corrections), players=names)
        plan = make_plan(batch.league, data_of(batch), corrections)
        forget_survey()

        def games_from(done: int) -> Iterator[WholeGame]:
            for number, old_id in chosen[done:]:
                old = batch.league.games.filter(pk=old_id).first() if old_id else None
                yield _played(batch, staging.league, plan, plan.games[number - 1], old)

        jobs.fill(staging, games_from)
        _publish(batch, staging, plan, [old_id for _number, old_id in chosen if old_id])

    jobs.resume(Import, staging_id, language, work)


def _played(
    batch: Import, hidden: League, plan: Plan, game: PlannedGame, old: Game | None
) -> WholeGame:
    # A bare number only tells a night's games apart.
    name = "" if (label := game.read.name or "").isdigit() else label
    name = "".join(filter(str.isprintable, name))[:LONGEST_TITLE]
    rules = {"hook": plan.hook, "lowest_wins": plan.lowest_wins}
    entries: Entries
    try:
        if game.read.transcript:
            blank, entries = convert(batch.league, game, **rules)
        else:
            blank, entries = blank_for(batch.league, game, **rules), partial(entries_for, game)
        whole = played(
            hidden,
            blank,
            entries,
            Author(batch.user),
            played_on=game.played_on,
            # A corrected game keeps its name, and its turn among the games of its night.
            name=name or (old.name if old else ""),
            created_at=old.created_at if old else timezone.now(),
            counts_if_ended=bool(game.read.transcript and game.read.transcript.counts_if_ended),
        )
    except RuleError as error:
        raise InvalidError(game.placed(error.detail)) from None
    marks = {"source": source_of(game.read), "totals": totals_of(game.read)}
    whole.more.append(ImportedGame(game_id=whole.game.pk, batch_id=batch.pk, **marks))
    return whole


def _publish(batch: Import, staging: Staging, plan: Plan, replaced: list[str]) -> None:
    hidden, olds = staging.league, batch.league.games.filter(pk__in=replaced)
    gone = list(olds.all())
    kept = {(old.pk, old.changed_at): _for_an_undo(old) for old in gone}
    with taking_turns(), locked_league(batch.league_id) as league:
        touch(staging)
        user = get_object_or_404(User, imports=batch)
        membership_for(user, league.pk, Role.SCORER)
        _move_players(batch, hidden, league, plan)
        if plan.sheet:
            remember_sheet(league, plan.sheet)
        batch.replaced = [
            kept.get(stamp) or _for_an_undo(olds.get(pk=stamp[0]))
            for stamp in olds.select_for_update().values_list("pk", "changed_at")
        ]
        for old in gone:
            result_changed.send(Game, game=old, deleted=True)
            announce(old.pk)
        clearing = [take_out(league, olds)] if batch.replaced else []
        hidden.games.update(league=league)
        ledger.move_results(hidden, league)
        Upload.objects.filter(batch=batch).delete()
        jobs.finish(batch)
        clearing.append(throw_away(hidden))
    for one in clearing:
        one.finish()


def _for_an_undo(old: Game) -> dict[str, Any]:
    came = ImportedGame.objects.filter(game=old).first()
    return {
        "game": archived(old),
        "imported": came and [str(came.batch_id), came.source, came.totals],
    }


def _move_players(batch: Import, hidden: League, league: League, plan: Plan) -> None:
    known = {player.key: player for player in league.players.all()}
    for player in hidden.players.all():
        if player.key in known:
            player.seats.update(player=known[player.key])
            player.results.update(player=known[player.key])
    newcomers = hidden.players.exclude(key__in=league.players.values("key"))
    batch.new_players.set(newcomers)
    names = {name_key(match.written): name_key(match.name) for match in plan.players}
    guests = {name for game in plan.games for name in game.read.guests}
    newcomers.filter(key__in={names[name_key(name)] for name in guests}).update(guest=True)
    newcomers.update(league=league)
    known = {player.key: player for player in league.players.all()}
    remember_names(league, {was: known[key] for was, key in names.items() if key in known})
