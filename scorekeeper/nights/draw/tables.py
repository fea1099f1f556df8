"""How large the tables are, and the draws that need no search."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

Round = list[list[int]]


def table_sizes(sides: int, size: int, most: int) -> list[int]:
    """Share sides among the nearest number of tables, a half rounding down.

    >>> table_sizes(18, 4, most=12)
    [5, 5, 4, 4]
    >>> table_sizes(17, 12, most=12)
    [9, 8]
    """
    tables = max((2 * sides + size - 1) // (2 * size), -(-sides // most))
    return [sides // tables + (table < sides % tables) for table in range(tables)]


def times_at_larger(played: Sequence[Round]) -> Counter[int]:
    """Count how often each side sat at a table that was larger than another of its round."""
    times: Counter[int] = Counter()
    for tables in played:
        smallest = min(map(len, tables), default=0)
        times.update(side for table in tables if len(table) > smallest for side in table)
    return times


def by_standing(best_first: Sequence[int], sizes: Sequence[int], played: Sequence[Round]) -> Round:
    """Seat neighbours in the standings together. Larger tables go to those who had fewest.

    >>> by_standing([0, 1, 2, 3, 4], [3, 2], played=[[[0, 1, 3], [2, 4]]])
    [[0, 1], [2, 3, 4]]
    """
    times, small = times_at_larger(played), min(sizes)

    @cache
    def fairest(start: int, larger: int, smaller: int) -> tuple[int, Round]:
        ways = []
        if larger:
            table = list(best_first[start : start + small + 1])
            cost, rest = fairest(start + small + 1, larger - 1, smaller)
            ways.append((cost + sum(times[side] for side in table), [table, *rest]))
        if smaller:
            cost, rest = fairest(start + small, larger, smaller - 1)
            ways.append((cost, [list(best_first[start : start + small]), *rest]))
        return min(ways, key=lambda way: way[0], default=(0, []))

    return fairest(0, len(sizes) - sizes.count(small), sizes.count(small))[1]
