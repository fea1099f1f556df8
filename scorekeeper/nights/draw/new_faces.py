"""Draws all the rounds that are left at once, so that few meet twice.

A tabu search: each step makes the best swap of two sides in a round, one of them in a repeated
pair, and a swap can't be taken back for a few steps. A pair costs the square of its meetings, and
a side the square of its turns at a larger table.
"""

import time
from collections.abc import Iterable, Sequence
from itertools import accumulate, combinations
from operator import itemgetter
from random import Random

from .tables import Round, times_at_larger

# The search is bounded by swaps weighed, not by the clock, so that a seed always gives one draw.
_MOST_SWAPS = 800_000
_SWAPS_A_STEP = 600
_TABU_STEPS = (2, 12)
_LARGER_TABLE_COST = 2


def new_faces(
    sides: Sequence[int],
    sizes: Sequence[int],
    *,
    rounds: int,
    played: Sequence[Round] = (),
    planned: Sequence[Round] = (),
    seed: int,
) -> list[Round]:
    """Return the next `rounds` rounds. The search starts from those `planned` that still fit."""
    random, place = Random(seed), {side: index for index, side in enumerate(sides)}  # noqa: S311
    start = [
        [[place[side] for side in table] for table in tables]
        for tables in planned[:rounds]
        if [len(table) for table in tables] == list(sizes)
        and {side for table in tables for side in table} == place.keys()
    ]
    while len(start) < rounds:
        order = random.sample(range(len(sides)), len(sides))
        start.append(
            [order[end - size : end] for size, end in zip(sizes, accumulate(sizes), strict=True)]
        )
    earlier = [
        [place[side] for side in table if side in place] for tables in played for table in tables
    ]
    larger = times_at_larger(played)
    best = _Search(start, earlier, [larger[side] for side in sides], random).run()
    return [[[sides[index] for index in table] for table in tables] for tables in best]


class _Search:
    """`cost` is how much worse the rounds are than those it started from."""

    def __init__(
        self, rounds: list[Round], earlier: Round, larger: list[int], random: Random
    ) -> None:
        self.rounds, self.larger, self.random = rounds, larger, random
        self.sides, self.small = len(larger), min(map(len, rounds[0]))
        self.met = [[0] * self.sides for _side in larger]
        self.repeated: set[tuple[int, int]] = set()
        self.table_of = [[0] * self.sides for _round in rounds]
        self.tabu: dict[tuple[int, int, int], int] = {}
        self.cost = self.steps = self.swaps = 0
        for table in earlier:
            self._meet(combinations(table, 2), 1)
        for tables, table_of in zip(rounds, self.table_of, strict=True):
            for number, table in enumerate(tables):
                self._meet(combinations(table, 2), 1)
                for side in table:
                    table_of[side] = number
                    larger[side] += len(table) > self.small

    def run(self) -> list[Round]:
        best, least, found_at = self._copy(), 0, 0
        # A small draw has soon shown all that it can do.
        patience = 60 * (self.sides * len(self.rounds)) ** 2
        while self.swaps < min(_MOST_SWAPS, found_at + patience) and (movers := self._movers()):
            self._step(movers, least)
            if self.cost < least:
                best, least, found_at = self._copy(), self.cost, self.swaps
            time.sleep(0)  # lets other threads, such as a table's bid, have the interpreter
        return best

    def _copy(self) -> list[Round]:
        return [[table.copy() for table in tables] for tables in self.rounds]

    def _movers(self) -> list[tuple[int, int]]:
        """Return some rounds and sides where a move might help."""
        if len(self.rounds[0]) == 1:
            return []
        wanted = _SWAPS_A_STEP // self.sides + 1
        pairs = list(self.repeated)
        self.swaps += len(pairs) // 20
        movers = {
            (number, side)
            for pair in self.random.sample(pairs, min(len(pairs), wanted))
            for number, table_of in enumerate(self.table_of)
            if table_of[pair[0]] == table_of[pair[1]]
            for side in pair
        }
        if (most := max(self.larger)) > min(self.larger) + 1:
            side = self.random.choice([s for s, times in enumerate(self.larger) if times == most])
            movers.update((number, side) for number in range(len(self.rounds)))
        return self.random.sample(sorted(movers), min(len(movers), wanted))

    def _step(self, movers: list[tuple[int, int]], least: int) -> None:
        self.steps += 1
        self.swaps += len(movers) * self.sides
        lowest = None
        swaps: list[tuple[int, int, int]] = []
        for number, one in movers:
            for other, change in self._changes(number, one):
                if lowest is not None and change > lowest:
                    continue
                key = number, min(one, other), max(one, other)
                if self.tabu.get(key, 0) > self.steps and self.cost + change >= least:
                    continue
                if change != lowest:
                    lowest, swaps = change, []
                swaps.append(key)
        if lowest is not None:
            swap = self.random.choice(swaps)
            self._swap(*swap)
            self.tabu[swap] = self.steps + self.random.randint(*_TABU_STEPS)
            self.cost += lowest

    def _changes(self, number: int, one: int) -> Iterable[tuple[int, int]]:
        """Yield each side that `one` could change places with, and what that adds to the cost."""
        met, larger, tables = self.met, self.larger, self.rounds[number]
        home = tables[self.table_of[number][one]]
        at_home, mine = itemgetter(*home), met[one]
        leaving = sum(at_home(mine)) - len(home) + 1
        for table in tables:
            if table is home:
                continue
            there, grows = itemgetter(*table), len(table) - len(home)
            moving = sum(there(mine)) - leaving + len(table) - 1
            for other in table:
                theirs = met[other]
                change = moving + sum(at_home(theirs)) - sum(there(theirs)) - 2 * mine[other]
                if grows:
                    change += _LARGER_TABLE_COST * (grows * (larger[one] - larger[other]) + 1)
                yield other, change

    def _swap(self, number: int, one: int, other: int) -> None:
        table_of = self.table_of[number]
        for goes, comes in ((one, other), (other, one)):
            table = self.rounds[number][table_of[goes]]
            table.remove(goes)
            self._meet(((goes, side) for side in table), -1)
            self._meet(((comes, side) for side in table), 1)
            table.append(comes)
            if len(table) > self.small:
                self.larger[goes] -= 1
                self.larger[comes] += 1
        table_of[one], table_of[other] = table_of[other], table_of[one]

    def _meet(self, pairs: Iterable[tuple[int, int]], times: int) -> None:
        for one, other in pairs:
            self.met[one][other] = self.met[other][one] = met = self.met[one][other] + times
            note = self.repeated.add if met > 1 else self.repeated.discard
            note((min(one, other), max(one, other)))
