"""One hand: how it was dealt, what was bid and taken, and what that scores."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Final, Literal, NamedTuple

from .scoring import points_table
from .table_rules import BLIND_MULTIPLIERS, Rules
from .trumps import NO_TRUMPS

MISSED: Final = "missed"
Result = int | Literal["missed"]


class Adjustment(NamedTuple):
    """A penalty or bonus. `id` is that of the entry that gave it."""

    id: str
    seat: int
    points: int
    note: str


@dataclass(frozen=True)
class Hand:
    """`order` holds the seats that play this hand, in bidding order; the dealer comes last."""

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
        return self.rules.hook and self.dealer is not None

    @property
    def started(self) -> bool:
        return bool(self.bids)

    @property
    def complete(self) -> bool:
        return len(self.tricks) == len(self.order)

    @property
    def to_bid(self) -> list[int]:
        return [seat for seat in self.order if seat not in self.bids]

    @property
    def to_count(self) -> list[int]:
        return [seat for seat in self.order if seat not in self.tricks]

    @property
    def forbidden(self) -> tuple[int, ...]:
        """The bids that the next bidder may not make."""
        rest = self.cards - sum(self.bids.values())
        return (rest,) if self.hooked and len(self.to_bid) == 1 and rest >= 0 else ()

    @property
    def tricks_left(self) -> int:
        return self.cards - sum(result for result in self.tricks.values() if result != MISSED)

    @property
    def breaks_hook(self) -> bool:
        return self.hooked and not self.to_bid and sum(self.bids.values()) == self.cards

    @property
    def tricks_fit(self) -> bool:
        """Whether the tricks can be split so that every result given so far is true."""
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
        broken = {"hook": self.breaks_hook, "tricks-total": not self.tricks_fit}
        return [code for code, is_broken in broken.items() if is_broken]

    def made(self, seat: int) -> bool:
        return seat in self.tricks and self.tricks[seat] == self.bids[seat]

    def worth(self, bid: int, result: Result) -> int:
        """Return what a bid and its result score in this hand, before any adjustment."""
        rules = self.rules
        # A miss is noted only where all misses score alike, so any wrong count stands for it.
        tricks = int(bid == 0) if result == MISSED else result
        points = points_table(rules.scoring, self.cards, len(self.order), rules.top)[bid][tricks]
        if bid == tricks and self.cards > 1:
            points += {self.cards: rules.all_bonus, 0: rules.none_bonus}.get(bid, 0)
        return points * self.multiplier

    @cached_property
    def adjusted(self) -> Mapping[int, int]:
        """The sum of each seat's penalties and bonuses, for the seats that have any."""
        sums: dict[int, int] = {}
        for adjustment in self.adjustments:
            sums[adjustment.seat] = sums.get(adjustment.seat, 0) + adjustment.points
        return sums

    @cached_property
    def points(self) -> Mapping[int, int]:
        """Each seat's points, with adjustments. Empty until the hand is complete."""
        if not self.complete:
            return {}
        return {**self.adjusted} | {
            seat: self.worth(self.bids[seat], self.tricks[seat]) + self.adjusted.get(seat, 0)
            for seat in self.order
        }
