"""Takes an import back, whole."""

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from scorekeeper.common.tasks import Queued
from scorekeeper.exchange.archive.reading import read_game
from scorekeeper.exchange.archive.restoring import played_again
from scorekeeper.exchange.filling import Load, WholeGame
from scorekeeper.exchange.models import Import, ImportedGame, State
from scorekeeper.games.models import Game, Seat
from scorekeeper.leagues.discarding import discard
from scorekeeper.leagues.locking import locked_league
from scorekeeper.leagues.models import League
from scorekeeper.rules.errors import InvalidError
from scorekeeper.standings import ledger


def undo(*, batch: Import) -> None:
    """Remove an import's games and the players it alone made, or drop a file never stored."""
    replaced = [_brought_back(batch.league, **old) for old in batch.replaced]
    with locked_league(batch.league_id) as league:
        batch = get_object_or_404(league.imports, pk=batch.pk)
        if batch.state == State.RUNNING:
            raise InvalidError(_("This import is still under way. Undo it when it is done."))
        if batch.state == State.UNDONE:
            return
        if batch.is_open:
            batch.delete()
            return
        if len(replaced) != len(batch.replaced):
            replaced = [_brought_back(league, **old) for old in batch.replaced]
        batch.status = State.UNDONE
        batch.save(update_fields=["status"])
        games = league.games.filter(imported__batch=batch)
        # A player whom an earlier undo had to leave goes with their last game.
        left_over = league.players.filter(made_by__status=State.UNDONE, seats__game__in=games)
        made = {*batch.new_players.values_list("pk", flat=True)}
        made |= {*left_over.values_list("pk", flat=True)}
        clearing = take_out(league, games)
        # A game doesn't come back if its own import was undone meanwhile.
        stored = league.imports.filter(status=State.DONE).values_list("pk", flat=True)
        standing = {None, *map(str, stored)}
        Load(league, [whole for came_by, whole in replaced if came_by in standing]).save()
        league.players.filter(pk__in=made, seats=None).delete()
    clearing.finish()


def take_out(league: League, games: QuerySet[Game]) -> Queued:
    """Remove many of a locked league's games at once, and queue their deletion."""
    ledger.drop_results(league, games)
    Seat.objects.filter(game__in=games).delete()
    rubbish = League.objects.create()
    games.update(league=rubbish, changed_at=timezone.now())
    return discard(rubbish)


def _brought_back(
    league: League, game: object, imported: list[str] | None
) -> tuple[str | None, WholeGame]:
    """Return a game that the import replaced, after the id of the import that it came by."""
    archived = read_game(game)
    whole = played_again(league, archived, archived.began_at)
    if imported is None:
        return None, whole
    batch, source, totals = imported
    whole.more.append(ImportedGame(game=whole.game, batch_id=batch, source=source, totals=totals))
    return batch, whole
