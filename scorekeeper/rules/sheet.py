"""The score sheet: the seats, the hands and the totals. An entry makes a new sheet."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, Self

from .hand import Hand
from .table_rules import Rules

Status = Literal["playing", "finished", "ended"]


@dataclass(frozen=True)
class Seat:
    """`joins` is the first hand of a latecomer; `leaves` is the first hand that a leaver misses."""

    name: str
    joins: int | None = None
    leaves: int | None = None
    starting_points: int = 0

    def is_there(self, hand: int) -> bool:
        return (self.joins or 1) <= hand and (self.leaves is None or hand < self.leaves)


@dataclass(frozen=True)
class Turn:
    hand: int
    phase: Literal["bids", "tricks", "extras"]
    seat: int
    forbidden: tuple[int, ...]


@dataclass(frozen=True)
class Sheet:
    """`circle` holds the seat numbers clockwise; a latecomer can sit anywhere in it.

    `rules` are those in force. `began_with` is set once they have been changed.
    """

    rules: Rules
    first_dealer: int | None
    seats: tuple[Seat, ...]
    circle: tuple[int, ...]
    hands: tuple[Hand, ...]
    stopped: bool = False
    paper_totals: tuple[int, ...] | None = None
    winner: int | None = None
    began_with: Rules | None = None

    @property
    def first_rules(self) -> Rules:
        return self.began_with or self.rules

    @cached_property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]

    @property
    def starters(self) -> int:
        """How many sat down at the start. Latecomers have the seat numbers after theirs."""
        return sum(seat.joins is None for seat in self.seats)

    @cached_property
    def open_hand(self) -> Hand | None:
        """The first hand that isn't complete, even if the game stopped there."""
        return next((hand for hand in self.hands if not hand.complete), None)

    @property
    def status(self) -> Status:
        if self.paper_totals is not None or self.open_hand is None or self.ending:
            return "finished"
        if not self.stopped:
            return "playing"
        # A game with no other end isn't cut short when the table ends it.
        ends_so = any(rule.is_finished_when_ended() for rule in self.rules.house)
        return "finished" if self.winner is not None or (ends_so and self.has_scores) else "ended"

    @cached_property
    def ending(self) -> str:
        """Why a house rule has ended the game, if one has. A tie to play off keeps it going."""
        played = self.open_hand.number - 1 if self.open_hand else len(self.hands)
        reason = next(filter(None, (rule.ends(self, played) for rule in self.rules.house)), "")
        return "" if reason and self.is_tied_after(played) else reason

    @property
    def target_reached(self) -> bool:
        return bool(self.ending)

    def is_tied_after(self, number: int) -> bool:
        """Whether first place is tied after this hand, at a table that plays ties off."""
        return any(rule.is_tied(self, number) for rule in self.rules.house)

    @property
    def current(self) -> Hand | None:
        return self.open_hand if self.status == "playing" else None

    @property
    def reached(self) -> int:
        """The number of the furthest hand that the table has come to."""
        started = (hand.number for hand in reversed(self.hands) if hand.started)
        return max(next(started, 0), self.open_hand.number if self.open_hand else 0)

    @property
    def turn(self) -> Turn | None:
        if (hand := self.current) is None:
            return None
        if hand.to_bid:
            return Turn(hand.number, "bids", hand.to_bid[0], hand.forbidden)
        return Turn(hand.number, "tricks" if self.rules.bids else "extras", hand.to_count[0], ())

    @cached_property
    def running_totals(self) -> list[list[int]]:
        """The totals by seat after each hand. A penalty counts at once, even in an open hand."""
        totals = [seat.starting_points for seat in self.seats]
        rows = []
        for hand in self.hands:
            if scored := hand.points or hand.adjusted:
                totals = [total + scored.get(seat, 0) for seat, total in enumerate(totals)]
            rows.append(totals)
        return rows

    @property
    def totals(self) -> Sequence[int]:
        return self.paper_totals or self.running_totals[-1]

    @cached_property
    def contenders(self) -> list[int]:
        """The seats that are placed by their totals: all but latecomers whose hand never came."""
        cut_short = self.status != "playing" and self.paper_totals is None
        last = self.open_hand.number if self.open_hand and cut_short else None
        return [
            number
            for number, seat in enumerate(self.seats)
            if last is None or seat.joins is None or seat.joins < last
        ]

    @cached_property
    def places(self) -> list[int]:
        claims = {seat: self.claim(seat) for seat in self.contenders}
        placed = {s: 1 + sum(other > claims[s] for other in claims.values()) for s in claims}
        return [placed.get(seat, len(placed) + 1) for seat in range(len(self.seats))]

    @cached_property
    def team_places(self) -> list[int]:
        """The places as a table counts them: three teams come 1, 2 and 3, not 1, 3 and 5.

        A partner who ends on another total, as after leaving, is placed alone.
        """
        sides = {(self.rules.team_of(seat), place) for seat, place in enumerate(self.places)}
        return [1 + sum(other < place for _team, other in sides) for place in self.places]

    def claim(self, seat: int) -> tuple[int, ...]:
        """What places a seat: being named the winner, then its total, then any house rule."""
        rules = self.rules
        named, merit = self.winner in rules.team_of(seat), rules.merit(self.totals[seat])
        return named, merit, *(rule.claim(self, seat) for rule in rules.house)

    @property
    def has_scores(self) -> bool:
        return self.paper_totals is not None or any(hand.complete for hand in self.hands)

    @property
    def leaders(self) -> list[int]:
        return [seat for seat in self.circle if self.places[seat] == 1]

    @property
    def winners(self) -> list[int]:
        """Who won: nobody while the game is on, if no hand was played, or if none was named."""
        unnamed = self.paper_totals is None and any(rule.names_winner for rule in self.rules.house)
        decided = self.winner is not None or (self.has_scores and not unnamed)
        return self.leaders if decided and self.status != "playing" else []

    def hand(self, number: int) -> Hand | None:
        return self.hands[number - 1] if 1 <= number <= len(self.hands) else None

    def with_hand(self, hand: Hand) -> Self:
        index = hand.number - 1
        return replace(self, hands=(*self.hands[:index], hand, *self.hands[index + 1 :]))

    def renamed(self, names: Sequence[str]) -> Self:
        seats = (replace(seat, name=name) for seat, name in zip(self.seats, names, strict=True))
        return replace(self, seats=tuple(seats))
