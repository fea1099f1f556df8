"""One hand: how it was dealt, what was bid and taken, and what that scores."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Final, Literal, NamedTuple

from .table_rules import BLIND_MULTIPLIERS, Rules
from .trumps import NO_TRUMPS

MISSED: Final = "missed"
Result = int | Literal["missed"]
# A hand adds up any before these, so that no tap gets slower however many there are.
NAMED_ADJUSTMENTS = 50


class Adjustment(NamedTuple):
    """A penalty or bonus. `id` is that of the entry that gave it."""

    id: str
    seat: int
    points: int
    note: str


@dataclass(frozen=True)
class Hand:
    """`order` holds the seats that play this hand, in bidding order.

    `extras` are counts by seat and name. `streaks` and `no_zero` (the seats that have used up their
    zero bids) follow from earlier hands: see `course`. `adjustments` are the latest, and
    `earlier_adjustments` each seat's sum of any before them. `winners` took the tricks so far,
    where a table notes each as it falls.
    """

    rules: Rules = field(repr=False)
    number: int
    cards: int
    dealer: int | None = None
    order: tuple[int, ...] = ()
    named_dealer: int | None = None
    out: tuple[int, ...] = ()
    noted_trump: str | None = None
    bids: Mapping[int, int] = field(default_factory=dict)
    tricks: Mapping[int, Result] = field(default_factory=dict)
    adjustments: tuple[Adjustment, ...] = ()
    earlier_adjustments: Mapping[int, int] = field(default_factory=dict)
    extras: Mapping[tuple[int, str], int] = field(default_factory=dict)
    saboteur: int | None = None
    streaks: Mapping[int, int] = field(default_factory=dict)
    no_zero: tuple[int, ...] = ()
    winners: tuple[int, ...] = ()

    @property
    def blindness(self) -> str | None:
        return self.rules.blindness(self.number)

    @property
    def multiplier(self) -> int:
        return BLIND_MULTIPLIERS[self.blindness] if self.blindness else 1

    @property
    def on_forehead(self) -> bool:
        return self.rules.forehead and self.cards == 1 and not self.blindness

    @property
    def fixed_trump(self) -> str | None:
        """The trump that the rules decide, or None where the table turns or calls one."""
        trumps = self.rules.trumps
        if not isinstance(trumps, str):
            return trumps[(self.number - 1) % len(trumps)]
        nothing_to_turn = trumps == "turned" and self.cards * len(self.order) >= self.rules.pack
        return NO_TRUMPS if trumps == NO_TRUMPS or nothing_to_turn else None

    @property
    def trump(self) -> str | None:
        return self.noted_trump or self.fixed_trump

    @property
    def hooked(self) -> bool:
        rules = self.rules
        return rules.has_hook and self.cards >= rules.hook_from and self.dealer is not None

    @property
    def leader(self) -> int | None:
        """Who leads: the player after the dealer, whoever bids first."""
        if self.dealer is None:
            return None
        return self.order[1] if self.order[0] == self.dealer else self.order[0]

    @property
    def started(self) -> bool:
        return bool(self.bids or self.extras)

    @property
    def has_results(self) -> bool:
        return bool(self.tricks or self.winners if self.rules.bids else self.extras)

    @property
    def complete(self) -> bool:
        return len(self.tricks) == len(self.order) if self.rules.bids else not self.to_count

    @property
    def to_bid(self) -> list[int]:
        return [seat for seat in self.order if seat not in self.bids] if self.rules.bids else []

    @property
    def to_count(self) -> list[int]:
        """The seats with no result yet. Without bids, a result is a count of every extra."""
        if self.rules.bids:
            return [seat for seat in self.order if seat not in self.tricks]
        return [
            seat
            for seat in self.order
            if seat != self.saboteur
            and any((seat, extra.name) not in self.extras for extra in self.rules.extras)
        ]

    @property
    def hook_bid(self) -> int | None:
        """The bid that the hook denies the next bidder."""
        rest = self.cards - sum(self.bids.values())
        return rest if self.hooked and len(self.to_bid) == 1 and rest >= 0 else None

    @property
    def forbidden(self) -> tuple[int, ...]:
        """The bids that the next bidder may not make."""
        barred = {self.hook_bid} if self.hook_bid is not None else set()
        if self.to_bid and self._is_denied_zero(self.to_bid[0]):
            barred.add(0)
        return tuple(sorted(barred))

    @property
    def over_zero_limit(self) -> set[int]:
        return {s for s in self.no_zero if self.bids.get(s) == 0 and self._is_denied_zero(s)}

    def _is_denied_zero(self, seat: int) -> bool:
        if seat not in self.no_zero:
            return False
        others_bid = any(bid for other, bid in self.bids.items() if other != seat)
        hook_leaves_only_zero = self.hooked and self.cards == 1 and not others_bid
        return not (hook_leaves_only_zero and seat == self.order[-1])

    @property
    def tricks_left(self) -> int:
        return self.cards - sum(result for result in self.tricks.values() if result != MISSED)

    @property
    def breaks_hook(self) -> bool:
        return self.hooked and not self.to_bid and sum(self.bids.values()) == self.cards

    @property
    def tricks_fit(self) -> bool:
        """Whether the tricks can be split so that every result given so far is true."""
        if not self.rules.bids:
            return True
        left = self.tricks_left
        reachable = {0}
        for seat, result in self.tricks.items():
            if result == MISSED:
                counts = [count for count in range(left + 1) if count != self.bids[seat]]
                reachable = {so_far + count for so_far in reachable for count in counts}
        return left in reachable if self.complete else any(total <= left for total in reachable)

    @property
    def flags(self) -> list[str]:
        """The rules that this hand breaks, which only "record anyway" lets happen."""
        broken = {
            "hook": self.breaks_hook,
            "zero-limit": bool(self.over_zero_limit),
            "tricks-total": not self.tricks_fit,
        }
        return [code for code, is_broken in broken.items() if is_broken]

    def taken(self, seat: int) -> Result | None:
        """Return a seat's result or, until it has one, the tricks that it was seen to win."""
        return self.tricks.get(seat, self.winners.count(seat) if self.winners else None)

    def side(self, seat: int) -> list[int]:
        """Return a seat and those of its partners that play this hand."""
        return [member for member in self.rules.team_of(seat) if member in self.order]

    def contract(self, seat: int) -> tuple[int, Result] | None:
        """Return what a seat bid and took, with its partners, once all of that is known."""
        if seat not in self.tricks:
            return None
        if not self.rules.teams:
            return self.bids[seat], self.tricks[seat]
        side = self.side(seat)
        if any(member not in self.tricks for member in side):
            return None
        took = sum(int(self.tricks[member]) for member in side)
        # Only a hand that was recorded anyway has more tricks than cards.
        return sum(self.bids[member] for member in side), min(took, self.cards)

    def made(self, seat: int) -> bool:
        """Whether a seat made its bid. Partners make or miss theirs together."""
        contract = self.contract(seat)
        return contract is not None and contract[0] == contract[1]

    def worth(self, bid: int, result: Result) -> int:
        """Return what a bid and its result score in this hand, before anything is added."""
        rules = self.rules
        # A miss is noted only where all misses score alike, so any wrong count stands for it.
        tricks = int(bid == 0) if result == MISSED else result
        points = rules.points_table(self.cards, len(self.order))[bid][tricks]
        if bid == tricks and self.cards > 1:
            points += {self.cards: rules.all_bonus, 0: rules.none_bonus}.get(bid, 0)
        return points * self.multiplier

    def extra_points(self, seat: int) -> int:
        """Return what a seat's extras are worth, with its partners', or its score as saboteur."""
        if seat == self.saboteur and (role := self.rules.saboteur):
            others = (other for other in self.order if other != seat)
            return max(role.points - sum(self.extras.get((s, role.less), 0) for s in others), 0)
        return sum(
            extra.points * self.extras.get((member, extra.name), 0)
            for extra in self.rules.extras
            for member in self.side(seat)
        )

    def play_points(self, seat: int) -> int:
        """Return what a seat's own play scores: its bid and its extras."""
        contract = None if seat == self.saboteur else self.contract(seat)
        return (self.worth(*contract) if contract else 0) + self.extra_points(seat)

    def with_adjustment(self, adjustment: Adjustment) -> "Hand":
        named, earlier = [*self.adjustments, adjustment], dict(self.earlier_adjustments)
        if len(named) > NAMED_ADJUSTMENTS:
            oldest = named.pop(0)
            earlier[oldest.seat] = earlier.get(oldest.seat, 0) + oldest.points
        return replace(self, adjustments=tuple(named), earlier_adjustments=earlier)

    @cached_property
    def adjusted(self) -> Mapping[int, int]:
        """The sum of each seat's penalties and bonuses, which partners share."""
        sums: dict[int, int] = {}
        named = ((adjustment.seat, adjustment.points) for adjustment in self.adjustments)
        for given_to, points in (*self.earlier_adjustments.items(), *named):
            for seat in self.rules.team_of(given_to):
                sums[seat] = sums.get(seat, 0) + points
        return {seat: points for seat, points in sums.items() if points}

    @cached_property
    def points(self) -> Mapping[int, int]:
        """Each seat's points, with everything added. Empty until the hand is complete."""
        if not self.complete:
            return {}
        return {**self.adjusted} | {
            seat: self.play_points(seat) + self.streaks.get(seat, 0) + self.adjusted.get(seat, 0)
            for seat in self.order
        }
