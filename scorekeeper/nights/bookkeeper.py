"""What `games` asks of a night: see `leagues.bookkeeping.Nights`."""

from collections.abc import Collection
from uuid import UUID

from django.db.models import Exists, OuterRef
from django.utils import timezone
from django.utils.translation import gettext as _

from scorekeeper.games.access import TABLE_ROLE
from scorekeeper.games.models import Game, Link, Status
from scorekeeper.leagues.models import Player
from scorekeeper.rules.errors import InvalidError

from .links import live_links
from .models import Table


def note_finish(game: Game) -> None:
    table = Table.objects.filter(game=game)
    if game.status == Status.PLAYING:
        table.update(finished_at=None)
    else:
        table.filter(finished_at=None).update(finished_at=timezone.now())


def seated_elsewhere(game: Game) -> dict[UUID, int]:
    if (table := Table.objects.filter(game=game).first()) is None:
        return {}
    others = Table.objects.filter(night=table.night_id, round=table.round).exclude(pk=table.pk)
    return dict(others.values_list("game__seats__player", "number"))


def check_may_join(game: Game, player: Player) -> None:
    if number := seated_elsewhere(game).get(player.pk):
        problem = _("%(name)s has a seat at table %(table)d in this round, so can't join this one.")
        raise InvalidError(problem % {"name": player.name, "table": number}, field="name")


def table_link(game_id: UUID, table_links: Collection[str]) -> Link | None:
    held = live_links().filter(
        pk__in=table_links,
        night=OuterRef("game__night_table__night"),
        number=OuterRef("game__night_table__number"),
    )
    return Link.objects.filter(Exists(held), game=game_id, role=TABLE_ROLE).first()
