"""One account's record, over every player that it has claimed."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from scorekeeper.leagues.models import League, Membership, Player
from scorekeeper.leagues.players import claim_player
from scorekeeper.rules.errors import InvalidError
from scorekeeper.rules.names import name_key

from .ledger import catch_up
from .statistics import Share, rivals_in
from .summaries import Counts, counts_of
from .tally import Rating, rating_of

FORM_GAMES = 10
MOST_RIVALS = 8
HIGH_BID = 3


@dataclass(frozen=True)
class InLeague:
    player: Player
    counts: Counts
    everyone: Counts
    rating: Rating

    @property
    def bids(self) -> Share:
        return Share("", *self.counts.made_of_hands)


@dataclass(frozen=True)
class Beside:
    """How often something happens to one's own bids, and to everyone else's."""

    own: Share
    others: Share


@dataclass(frozen=True)
class OwnRecord:
    """`leagues` have the one played most first. `form` has the latest places, latest last."""

    leagues: list[InLeague]
    played: int
    wins: int
    bids: Share
    form: list[int]
    rivals: list[dict[str, Any]]
    bidding: list[Beside]
    misses: list[Beside]


def own_record(user: User) -> OwnRecord:
    claimed = Player.objects.filter(claimed_by__user=user).select_related("league")
    leagues = sorted(map(_in_league, claimed), key=lambda one: -one.counts.played)
    latest = [
        result
        for one in leagues
        for result in one.player.results.order_by("-order").values_list("order", "team_place")[
            :FORM_GAMES
        ]
    ]
    rivals = [
        rival | {"league": one.player.league} for one in leagues for rival in rivals_in(one.counts)
    ]
    own, everyone = _flat([one.counts for one in leagues]), _flat([one.everyone for one in leagues])

    def beside(labels: dict[str, str], out_of: str = "") -> list[Beside]:
        others = everyone - own
        keys = {label: (key, out_of or f"{key} hands") for key, label in labels.items()}
        return [
            Beside(Share(label, own[key], own[whole]), Share(label, others[key], others[whole]))
            for label, (key, whole) in keys.items()
            if own[whole]
        ]

    made = {"all": _("All bids"), "0": _("Bids of 0"), "1": _("Bids of 1"), "2": _("Bids of 2")}
    made |= {"high": _("Bids of 3 or more"), "hook": _("Under the hook")}
    return OwnRecord(
        leagues=leagues,
        played=sum(one.counts.played for one in leagues),
        wins=sum(one.counts.wins for one in leagues),
        bids=Share("", own["all"], own["all hands"]),
        form=[place for _order, place in sorted(latest)[-FORM_GAMES:]],
        rivals=sorted(rivals, key=lambda rival: -rival["games"])[:MOST_RIVALS],
        bidding=beside(made),
        misses=beside({"over": _("Bid too high"), "under": _("Bid too low")}, out_of="misses"),
    )


def _in_league(player: Player) -> InLeague:
    league = player.league
    catch_up(league)
    return InLeague(player, counts_of(league, player), counts_of(league), rating_of(player))


def _flat(leagues: list[Counts]) -> Counter[str]:
    """Add up, over leagues, the bids made and the hands of each kind that is compared."""
    sums: Counter[str] = Counter()
    for counts in leagues:
        shares = [("hook", counts.bids.get("free", {}).get("0", [0, 0]))]
        for bid, share in counts.bids.get("bid", {}).items():
            shares += [("all", share), (bid if int(bid) < HIGH_BID else "high", share)]
        for key, (made, hands) in shares:
            sums.update({key: made, f"{key} hands": hands})
        high, low = counts.too_high, counts.too_low
        sums.update(over=high, under=low, misses=high + low)
    return sums


def unclaimed(user: User) -> QuerySet[Player]:
    """Return the players who may be this account: the free ones of leagues where it has none."""
    leagues = League.objects.filter(memberships__in=user.memberships.filter(player=None))
    return Player.objects.filter(league__in=leagues, claimed_by=None)


def claim_name(user: User, name: str) -> list[Player]:
    """Claim whoever goes by this name, in each league where the account is nobody yet."""
    found = list(unclaimed(user).filter(key=name_key(name)))
    if not found and not Player.objects.filter(claimed_by__user=user, key=name_key(name)).exists():
        problem = _("That name isn’t free in any of your leagues. Choose one from the list.")
        raise InvalidError(problem, field="name")
    members: dict[Any, Membership] = {one.league_id: one for one in user.memberships.all()}
    return [claim_player(member=members[p.league_id], player_id=p.pk, claimed=True) for p in found]
