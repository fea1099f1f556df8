"""What a run of numbers looks like. None is a blank."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from statistics import fmean, median

Figures = Sequence[float | None]

# Few hands score more than this, and few games less.
_HAND = 25


def known(values: Figures) -> list[float]:
    return [value for value in values if value is not None]


def is_sum(values: Figures, rows: Sequence[Figures]) -> bool:
    sums = (sum(known(column)) for column in zip(*rows, strict=True))
    return all((value or 0) == total for value, total in zip(values, sums, strict=True))


def follow_from(values: Figures, lines: Sequence[Figures], *, means: bool = True) -> bool:
    """Whether these are the sums of what the lines have in their place, or the bests, and so on."""
    ways, compared = set(range(8 if means else 6)), 0
    for value, group in zip(values, zip(*lines, strict=True), strict=False):
        if value is not None and (some := sorted(known(group))):
            low, second, top = some[0], some[-2:][0], some[-1]
            exact = (sum(some), len(some), low, top, top - second, top - low)
            rounded = (abs(value - middle(some)) < 1 for middle in (fmean, median))
            agree = (*(value == one for one in exact), *rounded)
            ways, compared = {way for way in ways if agree[way]}, compared + 1
            if not ways:
                return False
    return len(lines) > 1 and compared > 1


def is_derived(values: Figures, others: Sequence[Figures], *, dated: bool, outer: bool) -> bool:
    """Whether a column follows from the others, the last of which may be no players' either."""
    games = dated and max(known(values), default=0) > _HAND
    if len(values) == 1 or (len(values) < 6 and not games and look_like_hands(others)):
        # One game, or a few small numbers, agree in many ways by chance.
        best = games and outer and values[0] == max(known([one[0] for one in others]), default=0)
        enough = len(others) + min(len(values), 2) > 3
        return enough and any(values) and (best or is_sum(values, others))
    spares = range(3 if outer else 1)
    return any(follow_from(values, others[: len(others) - n], means=outer) for n in spares)


def is_out_of_scale(values: Figures, others: Sequence[Figures]) -> bool:
    """Whether a column is unlike the players' totals, as a stake or a year is."""
    own = [abs(value) for value in known(values)]
    rest = [abs(value) for column in others for value in known(column)]
    if len(others) < 2 or not own or not rest:
        return False
    if len(own) == 1:
        return own[0] > 10 * max(*rest, _HAND) or (0 < own[0] < 10 and median(rest) > _HAND)
    if look_like_hands(others):
        unlike = 0 < min(own) <= max(own) < 10 <= median(rest) or min(own) > 3 * max(rest)
        return len(own) > 3 and unlike
    fixed = len(own) > 2 and len(set(own)) == 1 and len(set(rest)) > 2 * len(others)
    return fixed or 3 * max(own) < median(rest) or min(own) > 3 * max(rest)


def look_like_hands(columns: Iterable[Figures]) -> bool:
    """Whether these are small, or go in tens, or start small and climb."""
    if not (runs := list(filter(None, map(known, columns)))):
        return False
    values, first = [abs(value) for run in runs for value in run], [abs(run[0]) for run in runs]
    falls = [now < before - 9 for run in runs for before, now in pairwise(run)]
    climb = median(first) <= _HAND and sum(falls) <= len(falls) / 8
    in_tens = min(median(first), median(values)) <= 2 * _HAND and not any(v % 10 for v in values)
    return median(values) <= _HAND or climb or in_tens
