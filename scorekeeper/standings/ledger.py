"""Keeps the running tallies in step with the games.

A change marks the ledger stale from that game on. The writer catches up a short stretch, which is
all that a new game needs. A longer one is left to the worker and to any reader who can't wait for
it, in short transactions, so that correcting an old game never holds up the bids at other tables.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby
from typing import Any
from uuid import UUID

from django.db.models import OuterRef, QuerySet, Subquery
from django_tasks import task

from scorekeeper.common.bulk import updating
from scorekeeper.common.locking import taking_turns, writing
from scorekeeper.common.tasks import queue_once
from scorekeeper.games.models import Game
from scorekeeper.leagues.models import League, Player, Season

from .models import Ledger, Result, Summary, day_of
from .results import results_of
from .summaries import summarise
from .tally import Tally, rate

WRITERS_STRETCH = 60
READERS_STRETCH = 200
_RUNNING = ("number", "career", "season")


def file_game(game: Game, *, deleted: bool = False) -> None:
    """Replace a game's results."""
    old = game.results.values_list("league", "order").first()
    new = results_of(game) if game.counts and not deleted else []
    if old:
        with _changing(*old):
            game.results.all().delete()
    if new:
        with _changing(game.league_id, new[0].order):
            Result.objects.bulk_create(new)
    # Whatever is filling a league adds up once, at the end.
    is_open = (old or new) and game.league.state == League.State.OPEN
    if is_open and not _advance(game.league_id, WRITERS_STRETCH):
        queue_once(add_up, str(game.league_id))


def mark_stale(league_id: UUID, order: str = "") -> None:
    with _changing_much(league_id, order):
        pass


def merge_results(gone: Player, kept: Player) -> None:
    """Follow games that have gone from one player to another."""
    if first := gone.results.order_by("order").values_list("order", flat=True).first():
        with _changing_much(gone.league_id, first):
            gone.results.update(player=kept)


def move_results(source: League, target: League) -> None:
    """Follow games that have all moved from one league to another."""
    if first := source.results.order_by("order").values_list("order", flat=True).first():
        with _changing_much(target.pk, first):
            source.results.update(league=target)


def drop_results(league: League, games: QuerySet[Game]) -> None:
    """Forget many games at once."""
    results = league.results.filter(game__in=games)
    if first := results.order_by("order").values_list("order", flat=True).first():
        with _changing_much(league.pk, first):
            results.delete()


def catch_up(league: League) -> None:
    """Call this before reading tallies."""
    while Ledger.objects.filter(league=league, stale_from__isnull=False).exists():
        with taking_turns():
            _advance(league.pk, READERS_STRETCH)


@task
def add_up(league_id: str) -> None:
    if league := League.objects.filter(pk=league_id, state=League.State.OPEN).first():
        catch_up(league)
        summarise(league)


def rebuild(league: League) -> None:
    """Work a league's results out afresh from its games."""
    for game_id in list(league.games.values_list("pk", flat=True)):
        with taking_turns():
            if game := league.games.select_for_update().filter(pk=game_id).first():
                with _changing(league.pk, ""):
                    game.results.all().delete()
                    Result.objects.bulk_create(results_of(game) if game.counts else [])
    catch_up(league)


def latest(results: QuerySet[Result], field: str, back: int = 0) -> Subquery:
    """In a query on players: a field of each one's latest result, or of one `back` before it."""
    own = results.filter(player=OuterRef("pk")).order_by("-order")
    return Subquery(own.values(field)[back : back + 1])


@contextmanager
def _changing(league_id: UUID, order: str) -> Iterator[None]:
    with writing():
        ledger, _created = Ledger.objects.select_for_update().get_or_create(league_id=league_id)
        yield
        Summary.objects.filter(league=league_id, up_to__gte=order).delete()
        ledger.stale_from = order if ledger.stale_from is None else min(ledger.stale_from, order)
        ledger.save()


@contextmanager
def _changing_much(league_id: UUID, order: str) -> Iterator[None]:
    with _changing(league_id, order):
        yield
        queue_once(add_up, str(league_id))


def _advance(league_id: UUID, stretch: int) -> bool:
    """Add up one stretch, and say whether that was the last."""
    with writing():
        ledger = Ledger.objects.select_for_update().filter(league=league_id).first()
        if ledger is None or ledger.stale_from is None:
            return True
        league, start = ledger.league, ledger.stale_from
        stale = league.results.filter(order__gte=start).defer("game", "bids", *_RUNNING)
        rows = list(stale.order_by("order", "pk")[:stretch])
        # A full stretch may have cut its last game short, so that one is left for the next.
        ledger.stale_from = rows[-1].order if len(rows) == stretch else None
        rows = [row for row in rows if row.order != ledger.stale_from]
        _add_up(league, start, rows)
        if rows:
            updating(rows, _RUNNING).execute()
        ledger.save()
    return ledger.stale_from is None


def _add_up(league: League, start: str, rows: list[Result]) -> None:
    seasons = list(league.seasons.all())

    def season_of(order: str | None) -> Season | None:
        return next((one for one in seasons if order and one.holds(day_of(order))), None)

    earlier = Result.objects.filter(order__lt=start)
    before = earlier.filter(league=league).order_by("-order").values_list("number", flat=True)
    players = league.players.filter(pk__in={row.player_id for row in rows})
    wanted = {f"last_{name}": latest(earlier, name) for name in ("order", "career", "season")}
    careers: dict[UUID, Tally] = {}
    in_season: dict[tuple[UUID, Season | None], Tally] = {}
    player: Any
    for player in players.annotate(**wanted):
        careers[player.pk] = Tally(**player.last_career or {})
        in_season[player.pk, season_of(player.last_order)] = Tally(**player.last_season or {})

    games = groupby(rows, key=lambda row: row.order)
    for number, (order, group) in enumerate(games, (before.first() or 0) + 1):
        table, season = list(group), season_of(order)
        ratings = rate(
            [careers[row.player_id].rating for row in table],
            [row.place for row in table],
            [row.team for row in table],
        )
        for row, rating in zip(table, ratings, strict=True):
            careers[row.player_id] = careers[row.player_id].after(row, rating, league)
            row.number, row.career, row.season = number, vars(careers[row.player_id]), {}
            if season:
                key = row.player_id, season
                in_season[key] = in_season.get(key, Tally()).after(row, rating, league)
                row.season = vars(in_season[key])
