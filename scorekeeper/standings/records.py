"""A league's records. Scores are only ever set against games of the same kind."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from operator import attrgetter

from django.db.models import Count, F, Max, QuerySet
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from scorekeeper.games.models import Game
from scorekeeper.leagues.models import League, Season
from scorekeeper.rules.limits import MOST_PLAYERS

from .models import Result, day_of, game_of, within
from .wording import kind_name

MOST_KINDS = 3
# Making every bid of a very short game is no feat.
PERFECT_FROM_HANDS = 5


@dataclass(frozen=True)
class KindRecords:
    name: str
    games: int
    best: list[Result]
    comeback: list[Result]


@dataclass(frozen=True)
class Records:
    kinds: list[KindRecords]
    run: list[Result]
    perfect: list[Result]
    perfect_count: int


def records_of(league: League, season: Season | None = None) -> Records:
    results = within(league.results.filter(player__guest=False), season)
    by_kind = results.values("kind", "lowest_wins").annotate(
        games=Count("game", distinct=True), last=Max("order")
    )
    kinds = list(by_kind.order_by("-games", "-last")[:MOST_KINDS])
    names = kind_names(kind["last"] for kind in kinds)
    records = []
    for kind in kinds:
        alike = results.filter(kind=kind["kind"])
        best = _holders(alike, "total" if kind["lowest_wins"] else "-total")
        comeback = _holders(alike.filter(comeback__gt=0), "-comeback")
        records.append(KindRecords(names[kind["last"]], kind["games"], best, comeback))
    perfect = results.filter(made=F("hands"), hands__gte=PERFECT_FROM_HANDS)
    run = _holders(results.filter(run__gt=1), "-run")
    return Records(records, run, _first(perfect, "-hands", 5), perfect.count())


def kind_names(orders: Iterable[str]) -> dict[str, str]:
    """Name kinds of game, each given by the order of one such game."""
    ids = {order: game_of(order) for order in orders}
    games = Game.objects.in_bulk(ids.values())
    names = {order: kind_name(games[game_id]) for order, game_id in ids.items()}
    # Kinds can differ in what a name leaves out, such as a bonus, or a hand that was dealt short.
    alike = Counter(names.values())
    as_played = _("%(kind)s, as played on %(day)s")
    return {
        order: as_played % {"kind": name, "day": date_format(day_of(order), _("j M Y"))}
        if alike[name] > 1
        else name
        for order, name in names.items()
    }


def _holders(results: QuerySet[Result], by: str) -> list[Result]:
    """A record belongs to whoever set it first, and to any who shared it in that game."""
    leading, figure = _first(results, by, MOST_PLAYERS), attrgetter(by.lstrip("-"), "game_id")
    return [result for result in leading if figure(result) == figure(leading[0])]


def _first(results: QuerySet[Result], by: str, count: int) -> list[Result]:
    ordered = results.select_related("player", "game").order_by(by, "order", "player__name")
    return list(ordered[:count])
