"""Phones that tap without pause. Each sends an entry until it is acknowledged, as the pad does."""

import threading
import time
from collections import Counter
from collections.abc import Iterator, Sequence

from benchmarks.figures import Figure
from benchmarks.scorer import Scorer
from tests.support.entries import adjust
from tests.support.games import ApiGame

RECOVERY_SECONDS = 60


class Phones:
    def __init__(self, scorers: Sequence[Scorer]) -> None:
        self.enough = threading.Event()
        self._acknowledged: list[str] = []
        self._failures: list[str] = []
        self._phones = [
            threading.Thread(target=self._tap, args=[scorer], daemon=True) for scorer in scorers
        ]
        for phone in self._phones:
            phone.start()

    def _tap(self, scorer: Scorer) -> None:
        while not self.enough.is_set():
            entry = adjust(1, 0, 1)
            while not scorer.send(entry):
                self._failures.append(entry["id"])
                time.sleep(0.1)
            self._acknowledged.append(entry["id"])

    def outcome(self, fault: str, games: Sequence[ApiGame]) -> Iterator[Figure]:
        """Let each finish its entry, then compare the games with what was sent."""
        self.enough.set()
        for phone in self._phones:
            phone.join(RECOVERY_SECONDS)
        stuck = sum(phone.is_alive() for phone in self._phones)
        stored = Counter(one["id"] for game in games for one in game.hand(1)["adjustments"])
        wrong = sum(stored[entry_id] != 1 for entry_id in self._acknowledged)
        yield Figure(f"{fault}: requests that failed", len(self._failures))
        yield Figure(f"{fault}: phones that never got through again", stuck, limit=0)
        what = f"{fault}: of {len(self._acknowledged)} acknowledged, not there exactly once"
        yield Figure(what, wrong, limit=0)
