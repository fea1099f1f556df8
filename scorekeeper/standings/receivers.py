from typing import Any

from django.dispatch import receiver

from scorekeeper.games.models import Game
from scorekeeper.games.signals import players_merged, result_changed
from scorekeeper.leagues.models import League, Player
from scorekeeper.leagues.signals import reckoning_changed

from . import ledger


@receiver(result_changed)
def on_result_changed(game: Game, deleted: bool = False, **signal: Any) -> None:
    ledger.file_game(game, deleted=deleted)


@receiver(reckoning_changed)
def on_reckoning_changed(league: League, **signal: Any) -> None:
    ledger.mark_stale(league.pk)


@receiver(players_merged)
def on_players_merged(gone: Player, kept: Player, **signal: Any) -> None:
    if first := gone.results.order_by("order").first():
        ledger.mark_stale(gone.league_id, first.order)
        gone.results.update(player=kept)
