"""What was understood. Every tuple of values is by seat, in the order of `Game.players`."""

from dataclasses import dataclass, fields, is_dataclass, replace
from datetime import date
from typing import Any, Literal

from scorekeeper.exchange.own_layout.transcript import Transcript
from scorekeeper.rules.hand import Result
from scorekeeper.rules.scoring import Scoring

from .errors import Place, SheetError

Question = Literal["date_order", "score_column", "scoring", "rows_are", "cards_from", "mends"]
WarningCode = Literal[
    "tricks-total",
    "hook",
    "wrong-points",
    "wrong-sum",
    "ambiguous-date",
    "ambiguous-score-column",
    "ambiguous-rows",
    "ambiguous-cards",
    "doubt",
    "marked-cell",
    "turned-table",
    "assumed-scoring",
    "unknown-scoring",
    "assumed-results",
    "assumed-cards",
    "assumed-date",
    "assumed-new-game",
    "missing-hand",
    "unfinished-hand",
    "unknown-dealer",
    "unknown-trump",
    "repeated-game",
    "edited-export",
    "split-player",
    "skipped-row",
    "skipped-column",
    "skipped-worksheet",
]

_QUESTIONS: dict[WarningCode, Question] = {
    "ambiguous-date": "date_order",
    "ambiguous-score-column": "score_column",
    "assumed-scoring": "scoring",
    "ambiguous-rows": "rows_are",
    "ambiguous-cards": "cards_from",
    "doubt": "mends",
}


@dataclass(frozen=True, slots=True)
class Hand:
    """A seat that was out has None for its bid and tricks.

    `points` are as recorded, for this hand alone, and include the `adjustments`.
    """

    row: int
    cards: int
    bids: tuple[int | None, ...]
    tricks: tuple[Result | None, ...]
    points: tuple[int | None, ...]
    adjustments: tuple[int, ...]
    dealer: int | None
    trump: str | None


@dataclass(frozen=True, slots=True)
class Game:
    """A game kept as totals alone has no hands and no recomputed totals.

    `scorings` names every known scoring that reproduces all that was recorded. `scored_with`
    gave the recomputed totals: the one chosen, else the nearest. Where it is None, they are the
    sums of the recorded points. A game from our own export has a `transcript` and `guests`.
    """

    worksheet: str | None
    row: int
    name: str | None
    played_on: date | None
    players: tuple[str, ...]
    hands: tuple[Hand, ...]
    recorded_totals: tuple[int | None, ...]
    recomputed_totals: tuple[int, ...] | None
    scorings: tuple[str, ...]
    scored_with: Scoring | None
    transcript: Transcript | None = None
    guests: tuple[str, ...] = ()

    @property
    def scoring(self) -> str | None:
        """The named scoring that reproduces the recorded points, if any does."""
        return self.scorings[0] if self.scorings else None

    @property
    def totals(self) -> tuple[int | None, ...]:
        """The recorded totals, or the recomputed ones where the sheet has none."""
        if self.recomputed_totals is None:
            return self.recorded_totals
        pairs = zip(self.recorded_totals, self.recomputed_totals, strict=True)
        return tuple(recomputed if recorded is None else recorded for recorded, recomputed in pairs)

    def to_json(self) -> dict[str, Any]:
        read = _plain(replace(self, transcript=None))
        del read["transcript"]
        rules = self.transcript and self.transcript.sheet.rules.to_json()
        return {**read, "scoring": self.scoring, "totals": list(self.totals), "rules": rules}


@dataclass(frozen=True, slots=True)
class SheetWarning:
    """A slip or an assumption. `detail` is a whole message, with the place in it."""

    code: WarningCode
    detail: str
    worksheet: str | None
    row: int | None
    player: str | None
    column: int | None = None


class Warnings(list[SheetWarning]):
    """Given a list of `problems`, it gathers refusals too, so that all are shown at once."""

    problems: list[SheetError] | None = None

    def add(
        self,
        code: WarningCode,
        problem: str,
        place: Place,
        player: str | None = None,
        column: int | None = None,
    ) -> None:
        self.append(SheetWarning(code, place.introduce(problem, player), *place, player, column))

    @property
    def questions(self) -> tuple[Question, ...]:
        codes = {warning.code for warning in self}
        return tuple(question for code, question in _QUESTIONS.items() if code in codes)

    def refuse(self, error: SheetError) -> None:
        if self.problems is None:
            raise error
        self.problems.append(error)


@dataclass(frozen=True, slots=True)
class Reading:
    games: tuple[Game, ...]
    warnings: tuple[SheetWarning, ...]

    @property
    def questions(self) -> tuple[Question, ...]:
        """The fields of `Choices` that the file leaves open. Ask before storing anything."""
        return Warnings(self.warnings).questions

    def to_json(self) -> dict[str, Any]:
        return {
            "games": [game.to_json() for game in self.games],
            "warnings": _plain(self.warnings),
            "questions": list(self.questions),
        }


def _plain(value: object) -> Any:
    if value is None or isinstance(value, int | str):
        return value
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    if isinstance(value, date):
        return value.isoformat()
    if is_dataclass(value):
        return {field.name: _plain(getattr(value, field.name)) for field in fields(value)}
    raise TypeError(type(value))
