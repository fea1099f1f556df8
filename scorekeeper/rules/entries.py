"""The things that a scorer can write on the sheet, and how each changes it.

`write` checks nothing, so that a stored game opens whatever a later version would say of its
entries. `judge` decides what may be written.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, ClassVar
from uuid import UUID

from .dealing import pass_the_deal
from .errors import Spot
from .hand import Adjustment, Result
from .rescoring import rescored
from .sheet import Seat, Sheet
from .table_rules import Rules


@dataclass(frozen=True, kw_only=True)
class Entry:
    """`correct` overwrites on purpose. `force` is "record anyway"."""

    kind: ClassVar[str]
    id: UUID
    correct: bool = False
    force: bool = False

    def write(self, sheet: Sheet) -> Sheet:
        raise NotImplementedError

    def spots(self) -> set[Spot]:
        """Return the places on the sheet that this entry fills."""
        return set()


@dataclass(frozen=True, kw_only=True)
class Play(Entry):
    """An entry that fills in bids or results."""

    hand: int

    @property
    def new_bids(self) -> Mapping[int, int]:
        return {}

    @property
    def new_tricks(self) -> Mapping[int, Result]:
        return {}

    def write(self, sheet: Sheet) -> Sheet:
        hand = sheet.hands[self.hand - 1]
        bids, tricks = {**hand.bids, **self.new_bids}, {**hand.tricks, **self.new_tricks}
        return sheet.with_hand(replace(hand, bids=bids, tricks=tricks))

    def spots(self) -> set[Spot]:
        bids = {Spot("bid", self.hand, seat) for seat in self.new_bids}
        return bids | {Spot("tricks", self.hand, seat) for seat in self.new_tricks}


@dataclass(frozen=True, kw_only=True)
class Bid(Play):
    kind = "bid"
    seat: int
    value: int

    @property
    def new_bids(self) -> Mapping[int, int]:
        return {self.seat: self.value}


@dataclass(frozen=True, kw_only=True)
class Tricks(Play):
    kind = "tricks"
    seat: int
    value: Result

    @property
    def new_tricks(self) -> Mapping[int, Result]:
        return {self.seat: self.value}


@dataclass(frozen=True, kw_only=True)
class WholeHand(Play):
    """Bids and results by seat; None leaves a cell as it is.

    With `old_bids` and `old_tricks`, a correction overwrites only what its author was looking at.
    """

    kind = "hand"
    bids: tuple[int | None, ...]
    tricks: tuple[Result | None, ...]
    old_bids: tuple[int | None, ...] | None = None
    old_tricks: tuple[Result | None, ...] | None = None

    @property
    def new_bids(self) -> Mapping[int, int]:
        return {seat: bid for seat, bid in enumerate(self.bids) if bid is not None}

    @property
    def new_tricks(self) -> Mapping[int, Result]:
        return {seat: result for seat, result in enumerate(self.tricks) if result is not None}


@dataclass(frozen=True, kw_only=True)
class Trick(Entry):
    """Says who won a hand's trick of this `number`. The results are still entered, to score it."""

    kind = "trick"
    hand: int
    number: int
    seat: int

    def write(self, sheet: Sheet) -> Sheet:
        hand = sheet.hands[self.hand - 1]
        winners = (*hand.winners[: self.number - 1], self.seat, *hand.winners[self.number :])
        return sheet.with_hand(replace(hand, winners=winners))

    def spots(self) -> set[Spot]:
        return {Spot("trick", self.hand, name=str(self.number))}


@dataclass(frozen=True, kw_only=True)
class Trump(Entry):
    kind = "trump"
    hand: int
    value: str

    def write(self, sheet: Sheet) -> Sheet:
        return sheet.with_hand(replace(sheet.hands[self.hand - 1], noted_trump=self.value))

    def spots(self) -> set[Spot]:
        return {Spot("trump", self.hand)}


@dataclass(frozen=True, kw_only=True)
class CountExtra(Entry):
    kind = "extra"
    hand: int
    seat: int
    name: str
    value: int

    def write(self, sheet: Sheet) -> Sheet:
        hand = sheet.hands[self.hand - 1]
        extras = {**hand.extras, (self.seat, self.name): self.value}
        return sheet.with_hand(replace(hand, extras=extras))

    def spots(self) -> set[Spot]:
        return {Spot("extra", self.hand, self.seat, self.name)}


@dataclass(frozen=True, kw_only=True)
class Sabotage(Entry):
    """Says who is this hand's saboteur; with no seat, that nobody is."""

    kind = "saboteur"
    hand: int
    seat: int | None = None

    def write(self, sheet: Sheet) -> Sheet:
        return sheet.with_hand(replace(sheet.hands[self.hand - 1], saboteur=self.seat))

    def spots(self) -> set[Spot]:
        return {Spot("saboteur", self.hand)}


@dataclass(frozen=True, kw_only=True)
class Double(Entry):
    kind = "double"
    hand: int
    seat: int
    value: bool

    def write(self, sheet: Sheet) -> Sheet:
        hand = sheet.hands[self.hand - 1]
        seats = {*hand.doubled, self.seat} if self.value else {*hand.doubled} - {self.seat}
        return sheet.with_hand(replace(hand, doubled=tuple(sorted(seats))))

    def spots(self) -> set[Spot]:
        return {Spot("double", self.hand, self.seat)}


@dataclass(frozen=True, kw_only=True)
class Adjust(Entry):
    kind = "adjust"
    hand: int
    seat: int
    value: int
    note: str = ""

    @property
    def adjustment(self) -> Adjustment:
        return Adjustment(str(self.id), self.seat, self.value, self.note)

    def write(self, sheet: Sheet) -> Sheet:
        sheet = sheet.with_hand(sheet.hands[self.hand - 1].with_adjustment(self.adjustment))
        if sheet.paper_totals is None:
            return sheet
        # Totals from paper stand in for the sums, so a later penalty has to move them itself.
        totals = list(sheet.paper_totals)
        for seat in sheet.rules.team_of(self.seat):
            totals[seat] += self.value
        return replace(sheet, paper_totals=tuple(totals))


@dataclass(frozen=True, kw_only=True)
class Deal(Entry):
    kind = "deal"
    hand: int
    dealer: int | None = None
    cards: int | None = None
    out: tuple[int, ...] | None = None

    def write(self, sheet: Sheet) -> Sheet:
        hand = sheet.hands[self.hand - 1]
        dealt = replace(
            hand,
            named_dealer=hand.named_dealer if self.dealer is None else self.dealer,
            cards=hand.cards if self.cards is None else self.cards,
            out=hand.out if self.out is None else self.out,
        )
        return pass_the_deal(sheet.with_hand(dealt))

    def spots(self) -> set[Spot]:
        given = (what for what in ("dealer", "cards", "out") if getattr(self, what) is not None)
        return {Spot(what, self.hand) for what in given}


@dataclass(frozen=True, kw_only=True)
class Join(Entry):
    kind = "join"
    hand: int
    name: str
    after: int | None = None
    points: int = 0

    def write(self, sheet: Sheet) -> Sheet:
        circle = list(sheet.circle)
        place = len(circle) if self.after is None else circle.index(self.after) + 1
        circle.insert(place, len(sheet.seats))
        seat = Seat(self.name, joins=self.hand, starting_points=self.points)
        return pass_the_deal(replace(sheet, seats=(*sheet.seats, seat), circle=tuple(circle)))


@dataclass(frozen=True, kw_only=True)
class Leave(Entry):
    kind = "leave"
    hand: int
    seat: int

    def write(self, sheet: Sheet) -> Sheet:
        seats = list(sheet.seats)
        seats[self.seat] = replace(seats[self.seat], leaves=self.hand)
        return pass_the_deal(replace(sheet, seats=tuple(seats)))

    def spots(self) -> set[Spot]:
        return {Spot("leave", seat=self.seat)}


@dataclass(frozen=True, kw_only=True)
class Return(Entry):
    """A leaver plays again from `hand`, having sat out the hands between."""

    kind = "return"
    hand: int
    seat: int

    def write(self, sheet: Sheet) -> Sheet:
        seats = list(sheet.seats)
        for away in sheet.hands[(seats[self.seat].leaves or self.hand) - 1 : self.hand - 1]:
            sheet = sheet.with_hand(replace(away, out=tuple(sorted({*away.out, self.seat}))))
        seats[self.seat] = replace(seats[self.seat], leaves=None)
        return pass_the_deal(replace(sheet, seats=tuple(seats)))


@dataclass(frozen=True, kw_only=True)
class ChangeRules(Entry):
    """Changes the rules from the first hand on.

    The log fills in `spelled`: the changes and all that followed from them, as a game stores its
    rules. So no later change to a preset or a named scoring can alter the game.
    """

    kind = "rules"
    changes: Mapping[str, Any]
    spelled: Mapping[str, Any] | None = None

    def rules_after(self, rules: Rules) -> Rules:
        return Rules.from_json(rules.to_json() | dict(self.spelled or {}))

    def write(self, sheet: Sheet) -> Sheet:
        return rescored(sheet, self.rules_after(sheet.rules))

    def spots(self) -> set[Spot]:
        return {Spot("rules")}


@dataclass(frozen=True, kw_only=True)
class PaperResult(Entry):
    kind = "result"
    totals: tuple[int, ...]

    def write(self, sheet: Sheet) -> Sheet:
        return replace(sheet, paper_totals=self.totals)

    def spots(self) -> set[Spot]:
        return {Spot("result")}


@dataclass(frozen=True, kw_only=True)
class End(Entry):
    kind = "end"
    winner: int | None = None

    def write(self, sheet: Sheet) -> Sheet:
        return replace(sheet, stopped=True, winner=self.winner)

    def spots(self) -> set[Spot]:
        return {Spot("winner")}


@dataclass(frozen=True, kw_only=True)
class Undo(Entry):
    """Takes back earlier entries; None means the latest. It acts on the log, not on the sheet."""

    kind = "undo"
    entries: tuple[UUID, ...] | None = None
