"""Stores an import, all or nothing: its games are written out of sight, then moved in at once."""

from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from scorekeeper.exchange import jobs
from scorekeeper.exchange.archive.writing import archived
from scorekeeper.exchange.models import Import, ImportedGame, Staging, State, Upload
from scorekeeper.exchange.reading import SheetError
from scorekeeper.exchange.staging import set_aside, taking_turns, throw_away, touch
from scorekeeper.games.access import Author
from scorekeeper.games.lifecycle import delete_game, edit_game, start_game
from scorekeeper.games.models import Game
from scorekeeper.games.write import record
from scorekeeper.leagues.access import membership_for
from scorekeeper.leagues.limits import check_room_for_players
from scorekeeper.leagues.locking import locked_league
from scorekeeper.leagues.models import LONGEST_TITLE, Membership, Role
from scorekeeper.leagues.players import remember_names
from scorekeeper.rules.errors import InvalidError, RuleError
from scorekeeper.rules.names import name_key
from scorekeeper.standings import ledger

from .conversion import convert
from .drafts import check_open, plan_of
from .memory import remember_sheet
from .plan import Plan, PlannedGame, forget_survey
from .repeats import source_of, totals_of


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
    forget_survey()

    def work() -> None:
        for game in plan.new_games:
            try:
                _write(batch, staging, plan, game)
            except RuleError as error:
                raise InvalidError(game.placed(error.detail)) from None
        _publish(batch, staging, member, plan)
        ledger.catch_up(league)

    jobs.carry_out(batch, staging, work)
    return get_object_or_404(Import.objects.select_related("staging"), pk=batch.pk)


def _write(batch: Import, staging: Staging, plan: Plan, game: PlannedGame) -> None:
    sheet, entries = convert(batch.league, game, hook=plan.hook, lowest_wins=plan.lowest_wins)
    # A bare number only tells a night's games apart.
    name = "" if (label := game.read.name or "").isdigit() else label
    name = "".join(filter(str.isprintable, name))[:LONGEST_TITLE]
    with taking_turns():
        touch(staging, games=1)
        get_object_or_404(Import.objects.only("pk"), pk=batch.pk)
        # A corrected game keeps its name, and its turn among the games of its night.
        old = _replaced(batch, game)
        stored = start_game(
            league=staging.league,
            sheet=sheet,
            played_on=game.played_on,
            name=name or (old.name if old else ""),
            began_at=old.created_at if old else None,
        )
        if game.read.transcript and game.read.transcript.counts_if_ended:
            edit_game(game_id=stored.pk, counts_if_ended=True)
        record(game_id=stored.pk, entries=entries, author=Author(batch.user))
        ImportedGame.objects.create(
            game=stored, batch=batch, source=source_of(game.read), totals=totals_of(game.read)
        )


def _replaced(batch: Import, game: PlannedGame) -> Game | None:
    wanted = game.corrects if game.replaces else None
    return batch.league.games.filter(pk=wanted.id).first() if wanted else None


def _publish(batch: Import, staging: Staging, member: Membership, plan: Plan) -> None:
    hidden = staging.league
    with locked_league(batch.league_id) as league:
        touch(staging)
        membership_for(member.user, league.pk, Role.SCORER)
        known = {player.key: player for player in league.players.all()}
        for player in hidden.players.all():
            if player.key in known:
                player.seats.update(player=known[player.key])
                player.results.update(player=known[player.key])
        newcomers = hidden.players.exclude(key__in=league.players.values("key"))
        batch.new_players.set(newcomers)
        names = {name_key(match.written): name_key(match.name) for match in plan.players}
        guests = {names[name_key(name)] for game in plan.games for name in game.read.guests}
        newcomers.filter(key__in=guests).update(guest=True)
        newcomers.update(league=league)
        known = {player.key: player for player in league.players.all()}
        remember_names(league, {was: known[key] for was, key in names.items() if key in known})
        if plan.sheet:
            remember_sheet(league, plan.sheet)
        for old in filter(None, (_replaced(batch, game) for game in plan.new_games)):
            came = ImportedGame.objects.filter(game=old).first()
            origin = came and [str(came.batch_id), came.source, came.totals]
            batch.replaced.append({"game": archived(old), "imported": origin})
            delete_game(game_id=old.pk)
        hidden.games.update(league=league)
        ledger.move_results(hidden, league)
        throw_away(hidden)
        Upload.objects.filter(batch=batch).delete()
        jobs.finish(batch)
