"""What a bid-by-bid record says of one player. Every figure keeps its sample size."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from itertools import groupby
from math import sqrt
from typing import Any

from django.db.models import Avg, Count, F, Max, Min, Q
from django.utils.translation import gettext as _

from scorekeeper.leagues.models import Player
from scorekeeper.rules.phrases import cards_phrase

from .models import Result
from .records import kind_names
from .results import Bid

# With fewer hands than this we give the counts, but no share and no verdict.
ENOUGH_HANDS = 20
MOST_KINDS = 5
MOST_RIVALS = 20


@dataclass(frozen=True)
class Share:
    label: str
    made: int
    hands: int

    @property
    def percent(self) -> int | None:
        return round(100 * self.made / self.hands) if self.hands >= ENOUGH_HANDS else None


@dataclass(frozen=True)
class Statistics:
    played: int
    wins: int
    overall: Share
    by_cards: list[Share]
    by_bid: list[Share]
    by_turn: list[Share]
    by_hook: list[Share]
    by_trumps: list[Share]
    too_high: int
    too_low: int
    longest_run: int
    most_wins_running: int
    wins_running: int
    rivals: list[dict[str, Any]]
    scores: list[dict[str, Any]]

    @property
    def lean(self) -> str:
        """Say which way the misses go, only if chance wouldn't explain it."""
        misses = self.too_high + self.too_low
        facts = {"high": self.too_high, "low": self.too_low, "misses": misses}
        if misses < ENOUGH_HANDS:
            return _("Too few counted misses (%(misses)d) to say which way they go.") % facts
        if abs(self.too_high - self.too_low) < 2 * sqrt(misses):
            return _("Misses go both ways: %(high)d too high, %(low)d too low.") % facts
        if self.too_high > self.too_low:
            return _("Tends to bid too high: %(high)d of %(misses)d misses.") % facts
        return _("Tends to bid too low: %(low)d of %(misses)d misses.") % facts

    @property
    def remarks(self) -> list[str]:
        zero = next((share for share in self.by_bid if share.label == "0"), None)
        dealer = next((share for share in self.by_hook if share.label == _("Under the hook")), None)
        sentences = [
            (self.overall, _("Makes %(percent)d%% of bids, over %(hands)d hands.")),
            (zero, _("Makes %(percent)d%% of zero bids, over %(hands)d hands.")),
            (dealer, _("Makes %(percent)d%% as dealer under the hook, over %(hands)d hands.")),
        ]
        return [
            sentence % {"percent": share.percent, "hands": share.hands}
            for share, sentence in sentences
            if share and share.percent is not None
        ]


def statistics_of(player: Player) -> Statistics:
    results = list(player.results.order_by("order").values_list("place", "run", "bids"))
    counted = Counter(tuple(bid) for *_rest, bids in results for bid in bids)
    bids = {Bid(*bid): count for bid, count in counted.items()}
    streaks = [
        (won, len(list(run))) for won, run in groupby(place == 1 for place, *_rest in results)
    ]
    turn = _("Bidder %(turn)d")
    return Statistics(
        played=len(results),
        wins=sum(length for won, length in streaks if won),
        overall=Share("", sum(n for bid, n in bids.items() if bid.made), sum(bids.values())),
        by_cards=_split(bids, lambda bid: bid.cards, cards_phrase),
        by_bid=_split(bids, lambda bid: bid.bid, str),
        by_turn=_split(bids, lambda bid: bid.turn, lambda number: turn % {"turn": number}),
        by_hook=_split(
            bids,
            lambda bid: None if bid.turn is None else not bid.under_hook,
            lambda free: _("Free to bid") if free else _("Under the hook"),
        ),
        by_trumps=_split(
            bids,
            lambda bid: not bid.trumps,
            lambda none: _("No trumps") if none else _("With trumps"),
        ),
        too_high=sum(n for bid, n in bids.items() if not bid.made and (bid.over or 0) > 0),
        too_low=sum(n for bid, n in bids.items() if not bid.made and (bid.over or 0) < 0),
        longest_run=max((run for _place, run, _bids in results), default=0),
        most_wins_running=max((length for won, length in streaks if won), default=0),
        wins_running=streaks[-1][1] if streaks and streaks[-1][0] else 0,
        rivals=_rivals(player),
        scores=_scores(player),
    )


def _split(
    bids: dict[Bid, int], key: Callable[[Bid], Hashable], label: Callable[[Any], str]
) -> list[Share]:
    hands: Counter[Any] = Counter()
    made: Counter[Any] = Counter()
    for bid, count in bids.items():
        hands[key(bid)] += count
        made[key(bid)] += count * bid.made
    groups: Sequence[Any] = sorted(hands.keys() - {None})
    return [Share(label(group), made[group], hands[group]) for group in groups]


def _rivals(player: Player) -> list[dict[str, Any]]:
    own, own_team = F("game__results__place"), F("game__results__team")
    # Negated, this would become a subquery and lose the player's own row.
    rival = Q(team__gt=own_team) | Q(team__lt=own_team)
    met = Result.objects.filter(rival, game__results__player=player)
    rows = met.values("player", name=F("player__name")).annotate(
        games=Count("pk"),
        above=Count("pk", filter=Q(place__gt=own)),
        tied=Count("pk", filter=Q(place=own)),
        below=Count("pk", filter=Q(place__lt=own)),
    )
    return [dict(row) for row in rows.order_by("-games", "name")[:MOST_RIVALS]]


def _scores(player: Player) -> list[dict[str, Any]]:
    by_kind = player.results.values("kind", "lowest_wins").annotate(
        games=Count("pk"),
        average=Avg("total"),
        high=Max("total"),
        low=Min("total"),
        last=Max("order"),
    )
    rows = list(by_kind.order_by("-games", "-last")[:MOST_KINDS])
    names = kind_names(row["last"] for row in rows)
    return [
        {
            "kind": names[row["last"]],
            "games": row["games"],
            "average": row["average"],
            "best": row["low"] if row["lowest_wins"] else row["high"],
        }
        for row in rows
    ]
