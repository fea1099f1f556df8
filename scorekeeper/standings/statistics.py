"""What a bid-by-bid record says of one player. Every figure keeps its sample size."""

from collections.abc import Callable
from dataclasses import dataclass
from math import sqrt
from typing import Any

from django.utils.translation import gettext as _

from scorekeeper.leagues.models import Player, Season
from scorekeeper.rules.phrases import cards_phrase

from .records import kind_names
from .summaries import Counts, counts_of

# With fewer hands than this a share is drawn faintly, and gets no verdict.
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
        return self.rough_percent if self.hands >= ENOUGH_HANDS else None

    @property
    def rough_percent(self) -> int | None:
        """The share, however few hands it rests on."""
        return round(100 * self.made / self.hands) if self.hands else None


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


def statistics_of(player: Player, season: Season | None = None) -> Statistics:
    counts = counts_of(player.league, player, season)
    turn = _("Bidder %(turn)d")
    return Statistics(
        played=counts.played,
        wins=counts.wins,
        overall=Share("", *counts.made_of_hands),
        by_cards=_split(counts, "cards", cards_phrase),
        by_bid=_split(counts, "bid", str),
        by_turn=_split(counts, "turn", lambda number: turn % {"turn": number}),
        by_hook=_split(
            counts, "free", lambda free: _("Free to bid") if free else _("Under the hook")
        ),
        by_trumps=_split(
            counts, "no_trumps", lambda none: _("No trumps") if none else _("With trumps")
        ),
        too_high=counts.too_high,
        too_low=counts.too_low,
        longest_run=counts.longest_run,
        most_wins_running=counts.most_wins_running,
        wins_running=counts.wins_running,
        rivals=rivals_in(counts),
        scores=_scores(counts),
    )


def _split(counts: Counts, fact: str, label: Callable[[int], str]) -> list[Share]:
    shares = {int(value): share for value, share in counts.bids.get(fact, {}).items()}
    return [Share(label(value), *shares[value]) for value in sorted(shares)]


def rivals_in(counts: Counts) -> list[dict[str, Any]]:
    """Return those who were met most often, and how those games went."""
    most_met = sorted(counts.rivals, key=lambda rival: -sum(counts.rivals[rival]))[:MOST_RIVALS]
    rows = []
    for rival, name in Player.objects.filter(pk__in=most_met).values_list("pk", "name"):
        above, tied, below = counts.rivals[str(rival)]
        games = {"games": above + tied + below, "above": above, "tied": tied, "below": below}
        rows.append({"player": rival, "name": name, **games})
    return sorted(rows, key=lambda row: (-row["games"], row["name"]))


def _scores(counts: Counts) -> list[dict[str, Any]]:
    kinds = sorted(counts.scores.values(), key=lambda kind: (kind["games"], kind["last"]))
    kinds = kinds[::-1][:MOST_KINDS]
    names = kind_names(kind["last"] for kind in kinds)
    return [
        {
            "kind": names[kind["last"]],
            "games": kind["games"],
            "average": kind["sum"] / kind["games"],
            "best": kind["best"],
        }
        for kind in kinds
    ]
