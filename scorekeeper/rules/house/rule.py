"""The steps at which a house rule can have its say. The engine calls these, and names no rule."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from scorekeeper.rules.setting import Group
from scorekeeper.rules.settings import SETTINGS

if TYPE_CHECKING:
    from scorekeeper.rules.hand import Hand
    from scorekeeper.rules.sheet import Sheet
    from scorekeeper.rules.table_rules import Rules


class Role(NamedTuple):
    """A part that one player can have in a hand, with its words.

    `name` is that of the hand's field which holds the seat, and the kind of entry that sets it.
    """

    name: str
    mark: str
    title: str
    question: str
    undo: str


class Rule:
    """A house rule as one table plays it. It overrides the few steps that it cares about.

    If the pad needs it, `static/rules/house/` has a twin of the same name with the same steps.
    """

    # The settings that are this rule's. By default it is in force when one of them is set.
    settings: ClassVar[tuple[str, ...]]
    # For a rule that bars bids: the flag of a hand that was recorded against it.
    flag: ClassVar[str] = ""
    role: ClassVar[Role | None] = None
    names_winner: ClassVar[bool] = False
    # Whether the pad has to load `static/pad/house.js` for it.
    has_keys: ClassVar[bool] = False

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    @property
    def in_force(self) -> bool:
        return any(getattr(self.rules, name) for name in self.settings)

    def check_settings(self) -> None:
        """Raise `InvalidError` if this rule doesn't go with the table's others."""

    # Dealing

    def bidding_order(self, order: tuple[int, ...]) -> tuple[int, ...]:
        """Given the seats from the dealer's left, return them as they bid."""
        return order

    def dealt(self, hand: Hand) -> Hand:
        """Clear from a hand whatever this rule noted for seats that no longer play it."""
        return hand

    def carry(self, hand: Hand, earlier: Sequence[Hand]) -> Hand:
        """Note on a hand what follows from the hands before. Look back no further than needed."""
        return hand

    # Bidding

    @property
    def bids_in_turn(self) -> bool:
        return True

    def barred(self, hand: Hand, seat: int) -> Mapping[int, str]:
        """Return the bids that the next bidder may not make, each with a word for its key."""
        return {}

    def is_broken(self, hand: Hand) -> bool:
        return False

    def check(self, sheet: Sheet, before: Hand, after: Hand) -> None:
        """Raise a `RuleError` if an entry newly breaks this rule."""

    # Scoring

    def may_be_lost(self, hand: Hand) -> int:
        """Return how many of a hand's tricks may go to nobody."""
        return 0

    def worth(self, hand: Hand, bid: int, tricks: int, points: int) -> int:
        """Change what a bid and its tricks are worth. The pad gets this in its tables."""
        return points

    def multiplier(self, hand: Hand) -> int:
        return 1

    def score(self, hand: Hand, seat: int, points: int) -> int:
        """Change what a seat scores in a hand."""
        return points

    def to_count(self, hand: Hand, seats: list[int]) -> list[int]:
        """In a game without bids, narrow down the seats that have no result yet."""
        return seats

    # Ending

    @property
    def goes_by_totals(self) -> bool:
        """Whether a penalty can change which hands are played."""
        return self.hands_at_once > 0

    @property
    def is_foreseeable(self) -> bool:
        """Whether each player's own bids, in the hands that are left, are all that can count."""
        return type(self).score is Rule.score and not (self.goes_by_totals or self.names_winner)

    def ends(self, sheet: Sheet, played: int) -> str:
        """Say why the game is over after this many hands, if it is."""
        return ""

    def is_tied(self, sheet: Sheet, played: int) -> bool:
        """Whether the game has to go on after this many hands, whatever would end it."""
        return False

    @property
    def hands_at_once(self) -> int:
        """How many hands this rule adds when more are due, if it ever does."""
        return 0

    def wants_more(self, sheet: Sheet) -> bool:
        return False

    def size_of(self, sheet: Sheet, number: int) -> int:
        """Return the cards in a hand that this rule adds."""
        return sheet.hands[-1].cards

    def is_finished_when_ended(self) -> bool:
        return False

    def merit(self, total: int) -> int:
        """Turn a total into what places a seat. More is better."""
        return total

    def claim(self, sheet: Sheet, seat: int) -> int:
        """Return what places a seat among those with the same total. More is better."""
        return 0

    # Words

    @property
    def group(self) -> Group:
        return SETTINGS[self.settings[0]].group

    def sentences(self, names: Sequence[str]) -> list[str]:
        """Read the rule back."""
        return [SETTINGS[name].say(getattr(self.rules, name)) for name in self.settings]

    def without(self) -> str:
        """Say that the table plays without this rule, if that is worth saying."""
        return ""

    def announcement(self, hand: Hand) -> str:
        """Return what the table must hear before it picks up a hand."""
        return ""

    def reminder(self, hand: Hand) -> str:
        """Return what the table hears before every hand that has no announcement."""
        return ""

    def mark(self, hand: Hand, seat: int) -> str:
        """Return what stands beside a seat's bid on the sheet."""
        return ""

    def legend(self, names: Sequence[str]) -> str:
        """Return what a reader of the sheet needs to know."""
        return ""
