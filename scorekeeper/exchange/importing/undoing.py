"""Takes an import back, whole."""

from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from scorekeeper.exchange import jobs
from scorekeeper.exchange.archive.reading import read_game
from scorekeeper.exchange.archive.restoring import write_game
from scorekeeper.exchange.models import Import, ImportedGame, State
from scorekeeper.exchange.staging import sweep, throw_away
from scorekeeper.games.models import Seat
from scorekeeper.leagues.locking import locked_league
from scorekeeper.leagues.models import League
from scorekeeper.rules.errors import InvalidError
from scorekeeper.standings import ledger


def undo(*, batch: Import) -> None:
    """Remove an import's games and the players it alone made, or drop a file never stored."""
    with locked_league(batch.league_id) as league:
        batch = get_object_or_404(league.imports, pk=batch.pk)
        if batch.state == State.RUNNING:
            raise InvalidError(_("This import is still under way. Undo it when it is done."))
        if batch.is_open:
            batch.delete()
            return
        batch.status = State.UNDONE
        batch.save()
        games = league.games.filter(imported__batch=batch)
        # A player whom an earlier undo had to leave goes with their last game.
        left_over = league.players.filter(made_by__status=State.UNDONE, seats__game__in=games)
        made = {*batch.new_players.values_list("pk", flat=True)}
        made |= {*left_over.values_list("pk", flat=True)}
        ledger.drop_results(league, games)
        Seat.objects.filter(game__in=games).delete()
        for old in batch.replaced:
            _bring_back(league, **old)
        league.players.filter(pk__in=made, seats=None).delete()
        rubbish = League.objects.create()
        count = games.update(league=rubbish, changed_at=timezone.now())
        throw_away(rubbish)
    jobs.run(sweep, count)


def _bring_back(league: League, game: object, imported: list[str] | None) -> None:
    """Restore a game that the import replaced, unless its own import was undone meanwhile."""
    if imported is None or league.imports.filter(pk=imported[0], status=State.DONE).exists():
        archived = read_game(game)
        stored = write_game(league, archived, archived.began_at)
        if imported:
            batch, source, totals = imported
            ImportedGame.objects.create(game=stored, batch_id=batch, source=source, totals=totals)
