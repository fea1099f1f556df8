"""Which scoring gave the points on a sheet, and whether its scores run or are per hand."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from scorekeeper.rules.hand import MISSED, Result
from scorekeeper.rules.i18n import gettext as _
from scorekeeper.rules.scoring import SCORINGS, Scoring, points_table

from .choices import ScoreColumn
from .drafts import GameDraft, HandDraft

# Below this share of the points, the differences are another scheme and not slips.
_NEAR_ENOUGH = 0.75
_NAMED = frozenset(SCORINGS.values())

Points = list[dict[int, int]]
"""For each hand, the recorded points of the seats that have any."""


class Case(NamedTuple):
    """What a scoring looks at. `tricks` is None on a sheet that doesn't note them."""

    cards: int
    players: int
    top: int
    bid: int
    tricks: Result | None


@lru_cache(maxsize=16_384)
def worth(scoring: Scoring, case: Case) -> frozenset[int]:
    """Return all that a case can score: more than one value only if its tricks are unknown."""
    # No named scoring looks at these two, and working out a table for each is slow.
    players, top = (0, 0) if scoring in _NAMED else (case.players, case.top)
    by_tricks = points_table(scoring, case.cards, players, top)[case.bid]
    if case.tricks is None:
        return frozenset(by_tricks)
    if case.tricks == MISSED:
        return frozenset(by_tricks[: case.bid] + by_tricks[case.bid + 1 :])
    return frozenset([by_tricks[case.tricks]])


def _candidates(chosen: Scoring | None) -> list[Scoring]:
    return list(dict.fromkeys([*filter(None, [chosen]), *SCORINGS.values()]))


@lru_cache(maxsize=16_384)
def _giving(case: Case, got: int, chosen: Scoring | None) -> tuple[int, ...]:
    """Return which of the candidates can give these points."""
    return tuple(at for at, one in enumerate(_candidates(chosen)) if got in worth(one, case))


def cases(game: GameDraft) -> list[dict[int, Case]]:
    top = max(hand.cards or 0 for hand in game.hands)
    by_hand = []
    for hand in game.hands:
        plays = hand.bidders
        by_hand.append(
            {
                seat: Case(hand.cards or 0, len(plays), top, play.bid or 0, play.tricks)
                for seat, play in plays.items()
            }
        )
    return by_hand


class Fit:
    """One way to read the scores, and how well each scoring explains it."""

    def __init__(self, game: GameDraft, points: Points, chosen: Scoring | None) -> None:
        self.points = points
        self._seen = Counter(
            (case, scored[seat] - hand.plays[seat].adjustment)
            for hand, scored, by_seat in zip(game.hands, points, cases(game), strict=True)
            for seat, case in by_seat.items()
            if seat in scored
        )
        self.count = self._seen.total()
        scorings = _candidates(chosen)
        counts = Counter(at for seen in self._seen.elements() for at in _giving(*seen, chosen))
        self.matches = {scoring: counts[at] for at, scoring in enumerate(scorings)}

    @property
    def nearest(self) -> Scoring | None:
        best = max(self.matches, key=self.matches.__getitem__)
        return best if self.count and self.matches[best] >= _NEAR_ENOUGH * self.count else None

    @property
    def strength(self) -> float:
        return self.matches[self.nearest] / self.count if self.nearest else 0

    @property
    def contradictions(self) -> int:
        """How often the same bid and result score differently."""
        return len(self._seen) - len({case for case, _got in self._seen})


class Scores(NamedTuple):
    fit: Fit
    running: bool
    certain: bool = True


def read_scores(game: GameDraft, column: ScoreColumn | None, chosen: Scoring | None) -> Scores:
    plays = [play for hand in game.hands for play in hand.plays.values()]
    has_points = any(play.points is not None for play in plays)
    has_totals = any(play.total is not None for play in plays)
    if has_points == has_totals:
        points = [
            {seat: play.points for seat, play in hand.plays.items() if play.points is not None}
            for hand in game.hands
        ]
        return Scores(Fit(game, points, chosen), running=False)

    written = [written_scores(hand) for hand in game.hands]
    per_hand = Scores(Fit(game, written, chosen), running=False)
    running = Scores(Fit(game, differences(game, written), chosen), running=True)
    if column:
        return running if column == "running" else per_hand
    if per_hand.fit.points == running.fit.points:
        return per_hand
    last = {seat: score for scores in written for seat, score in scores.items()}
    sums = {seat: sum(scores.get(seat, 0) for scores in written) for seat in last}
    leanings = (
        running.fit.strength - per_hand.fit.strength,
        sum(
            (last.get(seat) == total.points) - (sums.get(seat) == total.points)
            for seat, total in game.totals.items()
        ),
    )
    if leaning := next(filter(None, leanings), 0):
        return running if leaning > 0 else per_hand
    leaning = per_hand.fit.contradictions - running.fit.contradictions
    likelier = running if leaning > 0 or (leaning == 0 and has_totals) else per_hand
    return likelier._replace(certain=False)


def score_column_question(running: bool) -> str:
    if running:
        return _("The scores are read as running totals, but could be per hand. Choose which.")
    return _("The scores are read as per hand, but could be running totals. Choose which.")


def written_scores(hand: HandDraft) -> dict[int, int]:
    scores = ((s, p.total if p.points is None else p.points) for s, p in hand.plays.items())
    return {seat: score for seat, score in scores if score is not None}


def differences(game: GameDraft, written: Points) -> Points:
    before = dict.fromkeys(range(len(game.players)), 0)
    points = []
    for hand, scores in zip(game.hands, written, strict=True):
        points.append({seat: now - before[seat] for seat, now in scores.items() if seat in before})
        # After a blank, the next step covers two hands and tells the points of neither.
        for seat in hand.bidders.keys() - scores.keys():
            before.pop(seat, None)
        before |= scores
    return points
