"""The blanks of the three sentences in which a table gives its scoring. Games store formulas."""

from typing import NamedTuple, Self

from .rates import FLAT, Rate, rate, rates_of
from .scoring import Scoring

NOTHING, TRICKS, MINUS = "nothing", "tricks", "minus"


class FillIns(NamedTuple):
    """A made zero scores `made_base` unless it has a base of its own.

    A miss scores nothing, `miss_each` for each trick, or minus that for each trick off. The last
    two also lose `miss_less`.
    """

    made_base: int = 0
    made_each: int = 0
    zero_base: int | None = None
    zero_each: int = 0
    miss: str = NOTHING
    miss_each: int = 1
    miss_less: int = 0

    @classmethod
    def of(cls, scoring: Scoring) -> Self | None:
        """Fill in the blanks, if they can say this scoring."""
        blanks = cls.nearest(scoring)
        return blanks if blanks and rates_of(blanks.scoring()) == rates_of(scoring) else None

    @classmethod
    def nearest(cls, scoring: Scoring) -> Self | None:
        """Fill in the blanks, leaving out what they can't say, such as a missed zero."""
        made, zero, missed, _missed_zero = rates_of(scoring)
        if made is None or zero is None or missed is None:
            return None
        base, zero_base = made.get(FLAT, 0), zero.get(FLAT, 0)
        return cls(
            made_base=base,
            made_each=made.get("tricks", 0),
            zero_base=None if zero_base == base else zero_base,
            zero_each=zero.get("cards", 0),
            miss=TRICKS if "tricks" in missed else MINUS if missed else NOTHING,
            miss_each=abs(missed.get("tricks") or missed.get("off", 0)) if missed else 1,
            miss_less=-missed.get(FLAT, 0),
        )

    def scoring(self) -> Scoring:
        """Write the formulas, as the named scorings do.

        >>> FillIns(made_each=10, zero_base=5, miss=MINUS, miss_each=5).scoring()
        Scoring(made='5 if bid == 0 else 10 * tricks', missed='-5 * off')
        """
        made = _written({FLAT: self.made_base, "tricks": self.made_each})
        zero_base = self.made_base if self.zero_base is None else self.zero_base
        if self.zero_each or zero_base != self.made_base:
            made = f"{_written({FLAT: zero_base, 'cards': self.zero_each})} if bid == 0 else {made}"
        missed = {
            NOTHING: {},
            TRICKS: {"tricks": self.miss_each, FLAT: -self.miss_less},
            MINUS: {"off": -self.miss_each, FLAT: -self.miss_less},
        }
        return Scoring(made, _written(missed[self.miss]))


def _written(points: Rate) -> str:
    terms = [
        {1: unit, -1: f"-{unit}"}.get(each, f"{each} * {unit}") if unit else str(each)
        for unit, each in rate(points).items()
    ]
    return " + ".join(terms).replace("+ -", "- ") or "0"
