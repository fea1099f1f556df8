"""Goes through a league's games, a few at a time, so that they are never all in memory."""

from collections.abc import Callable, Iterator

from django.db.models import Prefetch, QuerySet

from scorekeeper.games.models import Entry, Game
from scorekeeper.leagues.models import League

# Is told how many more games have been gone through.
Progress = Callable[[int], None]

_AT_ONCE = 20


def unwatched(games: int) -> None:
    pass


def games_in_order(league: League, entries: QuerySet[Entry], progress: Progress) -> Iterator[Game]:
    # No cursor stays open: SQLite can't write on a connection that still reads an older state.
    in_order = league.games.order_by("played_on", "created_at", "pk")
    ids = list(in_order.values_list("pk", flat=True))
    with_entries = Game.objects.prefetch_related(Prefetch("entries", entries.defer("way_back")))
    for start in range(0, len(ids), _AT_ONCE):
        some = ids[start : start + _AT_ONCE]
        found = with_entries.in_bulk(some)
        yield from (found[pk] for pk in some if pk in found and found[pk].league_id == league.pk)
        progress(len(some))
