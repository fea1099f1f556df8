"""Adds a player's or a league's results up, without reading them all every time.

All but the latest results are kept added up in a `Summary`. A reader adds the latest to that, so
correcting a recent game costs nothing. After an old one changes, the worker adds up again.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from django.db.models import Count, QuerySet

from scorekeeper.common.locking import taking_turns
from scorekeeper.leagues.models import League, Player, Season
from scorekeeper.rules.limits import MOST_PLAYERS

from .models import Ledger, Result, Summary, within
from .results import Bid

# At least a full table's results, so that a stretch always holds a whole game.
LATEST = MOST_PLAYERS
# A reader adds up this many at most, and has them stored when there are more.
MOST_UNSTORED = 48
STRETCH = 300
_READ = ("order", "game", "team", "place", "run", "bids", "kind", "total", "lowest_wins")


@dataclass
class Counts:
    """All keys are text, as in JSON."""

    played: int = 0
    wins: int = 0
    wins_running: int = 0
    most_wins_running: int = 0
    longest_run: int = 0
    too_high: int = 0
    too_low: int = 0
    # Bids made and hands, by a fact of the bid and then by its value.
    bids: dict[str, dict[str, list[int]]] = field(default_factory=dict)
    # By player: the games finished above, level with and below them.
    rivals: dict[str, list[int]] = field(default_factory=dict)
    # By kind of game: `games`, the `sum` and `best` of their totals, and the `last` one's order.
    scores: dict[str, dict[str, Any]] = field(default_factory=dict)

    @property
    def made_of_hands(self) -> tuple[int, int]:
        shares = self.bids.get("bid", {}).values()
        return sum(made for made, _hands in shares), sum(hands for _made, hands in shares)

    def add_bid(self, bid: Bid, times: int) -> None:
        facts = {"cards": bid.cards, "bid": bid.bid, "no_trumps": not bid.trumps}
        if bid.turn is not None:
            facts |= {"turn": bid.turn, "free": not bid.under_hook}
        for fact, value in facts.items():
            share = self.bids.setdefault(fact, {}).setdefault(str(int(value)), [0, 0])
            share[0] += times * bid.made
            share[1] += times
        if not bid.made and bid.over:
            self.too_high += times * (bid.over > 0)
            self.too_low += times * (bid.over < 0)

    def add_game(self, result: Any) -> None:
        won = result.place == 1
        self.played += 1
        self.wins += won
        self.wins_running = self.wins_running + 1 if won else 0
        self.most_wins_running = max(self.most_wins_running, self.wins_running)
        self.longest_run = max(self.longest_run, result.run)
        so_far = self.scores.get(result.kind, {"games": 0, "sum": 0, "best": result.total})
        self.scores[result.kind] = {
            "games": so_far["games"] + 1,
            "sum": so_far["sum"] + result.total,
            "best": (min if result.lowest_wins else max)(so_far["best"], result.total),
            "last": result.order,
        }

    def add_rivals(self, results: Sequence[Any]) -> None:
        own = {result.game: result for result in results}
        met = Result.objects.filter(game__in=own).values_list("game", "player", "team", "place")
        for game, rival, team, place in met:
            if team != own[game].team:
                outcome = (place <= own[game].place) + (place < own[game].place)
                self.rivals.setdefault(str(rival), [0, 0, 0])[outcome] += 1


def counts_of(league: League, player: Player | None = None, season: Season | None = None) -> Counts:
    """Without a player, only the bids are counted: everyone's."""
    results = within((player or league).results.order_by("order"), season)
    scope = {"league": league, "player": player, "season": season}
    summary = Summary.objects.filter(**scope).first() or Summary(**scope)
    while True:
        newer = results.filter(order__gt=summary.up_to).values_list(*_READ, named=True)
        latest = list(newer[: MOST_UNSTORED + 1])
        if len(latest) <= MOST_UNSTORED:
            return _added(summary, latest)
        summary = _add_a_stretch(scope, results)


def summarise(league: League) -> None:
    """Store the all-time summaries, so that no reader has to wait for them."""
    counts_of(league)
    for player in league.players.alias(played=Count("results")).filter(played__gt=MOST_UNSTORED):
        counts_of(league, player)


def _add_a_stretch(scope: dict[str, Any], results: QuerySet[Result]) -> Summary:
    league = scope["league"]
    with taking_turns():
        # Whoever changes a result holds this row, so none can change while they are added up.
        Ledger.objects.select_for_update().get_or_create(league=league)
        summary = Summary.objects.filter(**scope).first() or Summary(**scope)
        newer = results.filter(order__gt=summary.up_to).values_list(*_READ, named=True)
        rows: list[Any] = list(newer[: STRETCH + LATEST])
        # The cut falls between two games.
        if rows := [row for row in rows if row.order < rows[-min(LATEST, len(rows))].order]:
            summary.counts, summary.up_to = asdict(_added(summary, rows)), rows[-1].order
            summary.save()
    return summary


def _added(summary: Summary, results: Sequence[Any]) -> Counts:
    counts = Counts(**summary.counts)
    for bid, times in Counter(tuple(bid) for result in results for bid in result.bids).items():
        counts.add_bid(Bid(*bid), times)
    if summary.player_id:
        for result in results:
            counts.add_game(result)
        counts.add_rivals(results)
    return counts
