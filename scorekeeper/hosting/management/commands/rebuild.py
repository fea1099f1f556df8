from typing import Any

from django.core.management.base import BaseCommand

from scorekeeper.games.locking import locked
from scorekeeper.games.models import Game
from scorekeeper.hosting import database
from scorekeeper.leagues.models import League
from scorekeeper.standings.ledger import rebuild


class Command(BaseCommand):
    help = "Works every sheet, table and rating out afresh from the entries."

    def handle(self, *args: Any, **options: Any) -> None:
        database.prepare()
        game_ids = list(Game.objects.values_list("pk", flat=True))
        for game_id in game_ids:
            with locked(game_id) as game:
                game.keep(game.replay())
                game.save(update_fields=["snapshot", "status"])
        for league in League.objects.all():
            rebuild(league)
        self.stdout.write(f"Rebuilt {len(game_ids)} games.")
