"""The commonest paper sheet: a row a hand, with points or running totals and no bids."""

from functools import lru_cache

from scorekeeper.rules.i18n import gettext as _
from scorekeeper.rules.scoring import SCORINGS, Scoring, points_table

from .choices import ScoreColumn
from .drafts import GameDraft, Total
from .fitting import Points, differences, score_column_question, written_scores
from .model import Warnings

_USUAL_TOP = 10


def keep_totals(game: GameDraft, column: ScoreColumn | None, warnings: Warnings) -> None:
    """Hands with no bids can't be stored, so they come down to the game's totals."""
    game.hands = [hand for hand in game.hands if written_scores(hand)]
    written = [written_scores(hand) for hand in game.hands]
    last = {seat: score for scores in written for seat, score in scores.items()}
    sums = {seat: sum(scores.get(seat, 0) for scores in written) for seat in last}
    stated = {seat: total.points for seat, total in game.totals.items()}
    running = column == "running"
    if not column and last != sums:
        leaning = sum((last.get(s) == n) - (sums.get(s) == n) for s, n in stated.items())
        fits = _fit(game, differences(game, written)), _fit(game, written)
        running = leaning > 0 if leaning else fits[0] > fits[1]
        margin = max(fits) - min(fits)
        if not leaning and not (max(fits) == 1 > min(fits) or (max(fits) > 0.85 and margin > 0.1)):
            warnings.add("ambiguous-score-column", score_column_question(running), game.place)
    for seat, points in sorted((last if running else sums).items()):
        total = game.totals.setdefault(seat, Total(points, game.place))
        if total.points != points:
            problem = _("The sheet has a total of %(total)d, but the points add up to %(sum)d.")
            facts = {"total": total.points, "sum": points}
            warnings.add("wrong-sum", problem % facts, total.place, game.players[seat])
    game.hands = []


def _fit(game: GameDraft, points: Points) -> float:
    """Return the share of these points that one known scoring can give in such hands."""
    seen = [
        (hand.cards or _USUAL_TOP, got)
        for hand, scored in zip(game.hands, points, strict=True)
        for got in scored.values()
    ]
    fitting = (
        sum(got in _possible(one, cards) for cards, got in seen) for one in SCORINGS.values()
    )
    return max(fitting) / len(seen)


@lru_cache(maxsize=512)
def _possible(scoring: Scoring, cards: int) -> frozenset[int]:
    return frozenset(points for row in points_table(scoring, cards, 0, 0) for points in row)
