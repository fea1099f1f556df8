"""The secret addresses of a night: its tables' links, its result, and the room's screen.

Each game of a night has a link of its own, with the role `TABLE_ROLE`. A browser that has opened
a table's link scores by those, so the rest of the site takes it for any other guest.
"""

from collections.abc import Iterable
from datetime import timedelta
from uuid import UUID

from django.db.models import Exists, OuterRef, QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone

from scorekeeper.common.addresses import new_secret
from scorekeeper.games.access import TABLE_ROLE
from scorekeeper.games.locking import announce
from scorekeeper.games.models import Game, Link
from scorekeeper.leagues.locking import locked_league
from scorekeeper.leagues.models import League
from scorekeeper.sharing.pages import redraw

from .models import Night, Screen, Table, TableLink

# How long after the night a table's link takes what a phone had queued.
GRACE = timedelta(days=1)


def live_links() -> QuerySet[TableLink]:
    """Return the table links of nights that go on, or were over less than a day ago."""
    since = timezone.now() - GRACE
    last_round = Table.objects.filter(night=OuterRef("night"), round=OuterRef("night__rounds"))
    recent = Exists(last_round.exclude(finished_at__lt=since))
    links = TableLink.objects.filter(~Exists(last_round) | recent)
    return links.filter(night__league__state=League.State.OPEN).exclude(night__ended_at__lt=since)


def give_game_links(game_ids: Iterable[UUID]) -> None:
    Link.objects.bulk_create(Link(game_id=game_id, role=TABLE_ROLE) for game_id in game_ids)


def withdraw_game_links(tables: QuerySet[Table]) -> list[UUID]:
    game_ids = list(tables.values_list("game", flat=True))
    Link.objects.filter(game__in=game_ids, role=TABLE_ROLE).delete()
    # Every process looks at a changed game again, and ends the streams that lost their link.
    Game.objects.filter(pk__in=game_ids).update(changed_at=timezone.now())
    for game_id in game_ids:
        announce(game_id)
    return game_ids


def revoke_table_link(*, night: Night, number: int) -> None:
    with locked_league(night.league_id):
        get_object_or_404(night.links, number=number).delete()
        night.links.create(number=number)
        give_game_links(withdraw_game_links(night.tables.filter(number=number)))
        redraw(night.league_id)


def revoke_screen(*, night: Night) -> None:
    with locked_league(night.league_id) as league:
        Screen.objects.filter(league=league).update(token=new_secret())
        redraw(league.pk)


def revoke_result_link(*, night: Night) -> None:
    with locked_league(night.league_id) as league:
        league.nights.filter(pk=night.pk).update(result_token=new_secret())
