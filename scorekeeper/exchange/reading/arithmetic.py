"""Scores a game again, and compares that with what was written down."""

from typing import NamedTuple

from scorekeeper.rules.hand import MISSED
from scorekeeper.rules.i18n import gettext as _
from scorekeeper.rules.presets import DEFAULTS
from scorekeeper.rules.scoring import SCORINGS, Scoring
from scorekeeper.rules.scoring_words import SCORING_LABELS

from .choices import Choices
from .drafts import GameDraft
from .errors import impossible
from .fitting import Case, Fit, Points, Scores, cases, read_scores, score_column_question, worth
from .model import Warnings

_USUAL = Scoring.read(DEFAULTS["scoring"])


class Sums(NamedTuple):
    points: Points
    recorded: tuple[int | None, ...]
    recomputed: tuple[int, ...] | None
    scorings: tuple[str, ...]
    scored_with: Scoring | None


def add_up(game: GameDraft, choices: Choices, warnings: Warnings) -> Sums:
    """Also fills in who made their bid, on a sheet that shows it only by the points."""
    if not game.hands:
        totals = tuple(game.totals[seat].points for seat in range(len(game.players)))
        return Sums([], totals, None, (), None)
    scores = read_scores(game, choices.score_column, choices.scoring)
    fit = scores.fit
    if not scores.certain:
        warnings.add("ambiguous-score-column", score_column_question(scores.running), game.place)
    if not game.has_tricks:
        _infer_results(game, fit, warnings)
    by_hand = cases(game)
    fitting, nearest = _identify(game, fit, by_hand)
    scoring = choices.scoring or nearest
    if scoring is None and not fit.count and not game.totals:
        scoring = _USUAL
        problem = _(
            "The sheet has no points, so it is scored as “%(scoring)s”. Choose the scoring."
        )
        warnings.add(
            "assumed-scoring",
            problem % {"scoring": _(SCORING_LABELS[str(scoring.name)])},
            game.place,
        )
    elif scoring is None:
        problem = _("No known scoring gives these points, so they are taken as written.")
        warnings.add("unknown-scoring", problem, game.place)

    due = _due(game, fit.points, by_hand, scoring)
    # Where the user scores a game another way, the sheet's own points are no slips.
    if scoring is not None and nearest in {scoring, None}:
        _check_points(game, fit.points, due, warnings)
    own = due if nearest in {scoring, None} else _due(game, fit.points, by_hand, nearest)
    recorded = _recorded(game, scores, own, warnings)
    return Sums(fit.points, recorded, _totals(game, due), fitting, scoring)


def _infer_results(game: GameDraft, fit: Fit, warnings: Warnings) -> None:
    scoring = fit.nearest
    if scoring is None:
        problem = _("With no tricks to go by, a bid that gained points is taken to be made.")
        warnings.add("assumed-results", problem, game.place)
    for hand, scored, by_seat in zip(game.hands, fit.points, cases(game), strict=True):
        for seat, case in by_seat.items():
            play = hand.plays[seat]
            if seat not in scored:
                problem = _("The result is missing, and a blank is never a zero. Fill it in.")
                raise impossible(problem, play.place, game.players[seat], "points")
            got = scored[seat] - play.adjustment
            made = got > 0
            if scoring:
                off_made, off_missed = (
                    min(abs(got - due) for due in worth(scoring, case._replace(tricks=result)))
                    for result in (case.bid, MISSED)
                )
                made = off_made <= off_missed
            play.tricks = case.bid if made else MISSED


def _identify(
    game: GameDraft, fit: Fit, by_hand: list[dict[int, Case]]
) -> tuple[tuple[str, ...], Scoring | None]:
    """Return the names of the scorings that fit exactly, and the scoring that comes nearest."""
    if fit.count:
        names = [name for name, named in SCORINGS.items() if fit.matches[named] == fit.count]
        return tuple(names), fit.nearest
    agreeing = {}
    for name, named in SCORINGS.items():
        totals = _totals(game, _due(game, fit.points, by_hand, named)) or ()
        pairs = enumerate(totals)
        agreeing[name] = sum(s in game.totals and game.totals[s].points == t for s, t in pairs)
    best = max(agreeing, key=agreeing.__getitem__)
    if not agreeing[best] or 2 * agreeing[best] < len(game.totals):
        return (), None
    return tuple(name for name in agreeing if agreeing[name] == len(game.totals)), SCORINGS[best]


def _due(
    game: GameDraft, points: Points, by_hand: list[dict[int, Case]], scoring: Scoring | None
) -> list[dict[int, int | None]]:
    """Return what each seat should have scored in each hand, or None where nothing tells."""
    dues = []
    for hand, scored, by_seat in zip(game.hands, points, by_hand, strict=True):
        due: dict[int, int | None] = {}
        for seat, play in hand.plays.items():
            if seat not in by_seat:
                due[seat] = play.adjustment
            elif scoring and len(options := worth(scoring, by_seat[seat])) == 1:
                due[seat] = min(options) + play.adjustment
            else:
                due[seat] = scored.get(seat)
        dues.append(due)
    return dues


def _totals(game: GameDraft, due: list[dict[int, int | None]]) -> tuple[int, ...] | None:
    if any(None in points.values() for points in due):
        return None
    seats = range(len(game.players))
    return tuple(sum(points.get(seat) or 0 for points in due) for seat in seats)


def _check_points(
    game: GameDraft, points: Points, due: list[dict[int, int | None]], warnings: Warnings
) -> None:
    for hand, scored, owed in zip(game.hands, points, due, strict=True):
        for seat, got in scored.items():
            if got != owed[seat]:
                problem = _("The sheet gives %(got)d for this hand, but it scores %(due)d.")
                facts = {"got": got, "due": owed[seat]}
                place = hand.plays[seat].place
                warnings.add("wrong-points", problem % facts, place, game.players[seat])


def _recorded(
    game: GameDraft, scores: Scores, due: list[dict[int, int | None]], warnings: Warnings
) -> tuple[int | None, ...]:
    """Return each seat's total as the sheet has it, with a warning for each wrong sum."""
    problem = _("The sheet has a total of %(total)d, but the points add up to %(sum)d.")
    recorded: list[int | None] = []
    for seat, player in enumerate(game.players):
        so_far: int | None = 0
        all_written = True
        for hand, scored, owed in zip(game.hands, scores.fit.points, due, strict=True):
            if (play := hand.plays.get(seat)) is None:
                continue
            step = scored.get(seat, owed[seat])
            so_far = None if so_far is None or step is None else so_far + step
            all_written &= seat in scored or play.bid is None
            stated = play.total if play.points is not None or seat not in scored else None
            if scores.running:
                stated = play.total if play.points is None else play.points
            if stated is not None:
                if so_far is not None and stated != so_far:
                    facts = {"total": stated, "sum": so_far}
                    warnings.add("wrong-sum", problem % facts, play.place, player)
                # Later sums build on this one, so a slip is reported once.
                so_far, all_written = stated, True
        if total := game.totals.get(seat):
            if so_far is not None and total.points != so_far:
                facts = {"total": total.points, "sum": so_far}
                warnings.add("wrong-sum", problem % facts, total.place, player)
            recorded.append(total.points)
        else:
            recorded.append(so_far if all_written else None)
    return tuple(recorded)
