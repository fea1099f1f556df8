"""A scoring as so many points for each of something, which is what a sentence can say."""

import operator
from collections.abc import Mapping
from functools import lru_cache
from math import inf
from typing import Any, NamedTuple

from .formulas import formula
from .scoring import Scoring

# Points by the variable that they are paid for. None of them is 0.
Rate = Mapping[str, int]
FLAT = ""

_COMPARISONS = {
    "Eq": operator.eq,
    "NotEq": operator.ne,
    "Lt": operator.lt,
    "LtE": operator.le,
    "Gt": operator.gt,
    "GtE": operator.ge,
}


class Rates(NamedTuple):
    """Bids of 1 or more, and bids of 0. Each is None where it is more than a sum."""

    made: Rate | None
    zero: Rate | None
    missed: Rate | None
    missed_zero: Rate | None

    @property
    def sets_zero_apart(self) -> bool:
        return self.made is None or self.zero != rate({**self.made, "tricks": 0})

    @property
    def sets_missed_zero_apart(self) -> bool:
        if self.missed is None:
            return True
        off = self.missed.get("off", 0) + self.missed.get("tricks", 0)
        return self.missed_zero != rate({**self.missed, "bid": 0, "tricks": 0, "off": off})


def rate(points: Mapping[str, int]) -> Rate:
    return {unit: each for unit, each in points.items() if each}


@lru_cache(maxsize=256)
def rates_of(scoring: Scoring) -> Rates:
    """Work a scoring's formulas out, however they were written.

    >>> rates_of(Scoring("5 if bid < 1 else 2 * (bid + 3)", "-off * off"))
    Rates(made={'tricks': 2, '': 6}, zero={'': 5}, missed=None, missed_zero=None)
    """
    return Rates(
        _Case(bid={"tricks": 1}, off={}).rate_of(scoring.made),
        _Case(bid={}, tricks={}, off={}).rate_of(scoring.made),
        _Case(may_be_0="tricks").rate_of(scoring.missed),
        _Case(bid={}, tricks={"off": 1}).rate_of(scoring.missed),
    )


class _NoSumError(Exception):
    pass


class _Case:
    """What is `known` of some variables. The others are at least 1."""

    def __init__(self, may_be_0: str | None = None, **known: Rate) -> None:
        self.may_be_0, self.known = may_be_0, known

    def rate_of(self, source: str) -> Rate | None:
        try:
            return self._sum(formula(source).to_json())
        except _NoSumError:
            return None

    def _sum(self, node: Any) -> Rate:
        match node:
            case str():
                return (
                    rate({FLAT: int(node)}) if node.isdigit() else self.known.get(node, {node: 1})
                )
            case ["If", test, if_so, if_not]:
                return self._sum(if_so if self._holds(test) else if_not)
            case ["UAdd" | "USub" as sign, operand]:
                return self._sum([sign[1:], "0", operand])
            case ["Add" | "Sub" as sign, left, right]:
                one, other, times = self._sum(left), self._sum(right), 1 if sign == "Add" else -1
                return rate({u: one.get(u, 0) + times * other.get(u, 0) for u in {**one, **other}})
            case ["Mult", left, right]:
                one, other = self._sum(left), self._sum(right)
                for number, units in ((one, other), (other, one)):
                    if number.keys() <= {FLAT}:
                        return rate({u: each * number.get(FLAT, 0) for u, each in units.items()})
            case ["abs", ["Sub", "bid", "tricks"] | ["Sub", "tricks", "bid"]]:
                return self._sum("off")
        raise _NoSumError

    def _holds(self, test: Any) -> bool:
        """Decide a condition, if it comes out the same throughout this case."""
        match test:
            case ["And" | "Or" as joint, *parts]:
                return (all if joint == "And" else any)(map(self._holds, parts))
            case [name, left, right] if name in _COMPARISONS:
                gap = self._sum(["Sub", left, right])
                least = sum(each for unit, each in gap.items() if unit != self.may_be_0)
                slopes = [each for unit, each in gap.items() if unit != FLAT]
                low = -inf if any(slope < 0 for slope in slopes) else least
                high = inf if any(slope > 0 for slope in slopes) else least
                gaps = {low, high, min(max(0, low), high)}
                if len(outcomes := {_COMPARISONS[name](one, 0) for one in gaps}) > 1:
                    raise _NoSumError
                return bool(outcomes.pop())
        return self._holds(["NotEq", test, "0"])
