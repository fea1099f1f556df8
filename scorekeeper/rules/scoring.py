"""What a bid and its result are worth."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Self

from . import values
from .errors import InvalidError
from .formulas import LONGEST_FORMULA, formula
from .i18n import gettext as _

PointsTable = tuple[tuple[int, ...], ...]


@dataclass(frozen=True)
class Scoring:
    """One formula for a bid that was made, and one for a bid that was missed."""

    made: str
    missed: str

    @classmethod
    def read(cls, value: object) -> Self:
        if not isinstance(value, dict):
            named = SCORINGS[values.one_of(value, "scoring", SCORINGS)]
            return cls(named.made, named.missed)
        pair = values.record(value, "scoring", ("made", "missed"))
        made, missed = (
            formula(values.text(pair.get(key, ""), "scoring", LONGEST_FORMULA)).source
            for key in ("made", "missed")
        )
        return cls(made, missed)

    @property
    def name(self) -> str | None:
        return next((name for name, named in SCORINGS.items() if named == self), None)

    @property
    def takes_missed(self) -> bool:
        """Whether a miss can be scored without knowing how many tricks were taken."""
        return not {"tricks", "off"}.intersection(formula(self.missed).variables)


SCORINGS = {
    "exact-only": Scoring("10 + tricks", "0"),
    "trick-points": Scoring("10 + tricks", "tricks"),
    "wizard": Scoring("20 + 10 * tricks", "-10 * off"),
    "ten-minus": Scoring("10 + tricks", "-off"),
    "five-minus": Scoring("5 + tricks", "-off"),
    "two-a-trick": Scoring("10 + 2 * tricks", "-2 * off"),
    "three-a-trick": Scoring("10 + 3 * tricks", "-3 * off"),
    "squares": Scoring("10 + tricks * tricks", "-off * off"),
    "plump": Scoring("5 if bid == 0 else 10 + bid if bid < 10 else 100 + bid", "0"),
    "skull-king": Scoring(
        "10 * cards if bid == 0 else 20 * tricks", "-10 * cards if bid == 0 else -10 * off"
    ),
    "rascal": Scoring("10 * cards", "5 * cards if off == 1 else 0"),
}


@lru_cache(maxsize=2048)
def points_table(
    scoring: Scoring, cards: int, players: int, top: int, team_size: int = 1
) -> PointsTable:
    """Return the points by bid, then by tricks, or refuse the formulas with the failing case.

    Partners can bid more between them than there are cards, so a team has more rows.

    >>> points_table(SCORINGS["trick-points"], cards=2, players=3, top=2)
    ((10, 1, 2), (0, 11, 2), (0, 1, 12))
    """
    made, missed = formula(scoring.made).evaluator(), formula(scoring.missed).evaluator()

    def points(bid: int, tricks: int) -> int:
        case = {"bid": bid, "tricks": tricks, "off": abs(bid - tricks)}
        case |= {"cards": cards, "players": players, "top": top}
        try:
            result = made(case) if bid == tricks else missed(case)
        except ZeroDivisionError:
            raise _failing(_("The formula divides by zero"), case) from None
        if abs(result) > values.MOST_POINTS:
            raise _failing(_("The formula goes beyond ±100,000 points"), case)
        return result

    counts = range(cards + 1)
    return tuple(
        tuple(points(bid, tricks) for tricks in counts) for bid in range(cards * team_size + 1)
    )


def _failing(problem: str, case: dict[str, int]) -> InvalidError:
    detail = _(
        "%(problem)s for bid %(bid)d, tricks %(tricks)d, cards %(cards)d, players %(players)d. "
        "Change it to cover that case."
    )
    return InvalidError(detail % {"problem": problem, **case}, field="scoring")
