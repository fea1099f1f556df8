"""What an import would store: the reading, with the user's corrections, held against the league."""

from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from typing import Any, Literal

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from scorekeeper.exchange import reading
from scorekeeper.exchange.jobs import MOST_GAMES
from scorekeeper.exchange.own_layout.rows import played_hands
from scorekeeper.exchange.reading.errors import Place
from scorekeeper.exchange.reading.files import read_grids
from scorekeeper.exchange.reading.reader import Survey
from scorekeeper.games.lifecycle import check_date
from scorekeeper.games.paper import teams_by_totals
from scorekeeper.leagues.models import League
from scorekeeper.leagues.players import nicknames
from scorekeeper.rules.errors import InvalidError
from scorekeeper.rules.names import check_distinct, name_key
from scorekeeper.rules.table_rules import read_rules_for_any_table

from .corrections import Corrections, GameCorrection, Totals
from .repeats import Repeats, Stored, source_of

Fate = Literal["new", "known", "skipped"]

# Every page of a review needs the survey, and a thousand games take seconds to read.
_latest: dict[tuple[bytes, str | None], Survey] = {}
forget_survey = _latest.clear


@dataclass(frozen=True, slots=True)
class Match:
    written: str
    name: str
    new: bool


@dataclass(frozen=True, slots=True)
class PlannedGame:
    number: int
    read: reading.Game
    names: list[str]
    played_on: date | None
    use: Totals
    fate: Fate
    problem: str | None
    corrects: Stored | None = None
    replaces: bool | None = None

    @property
    def totals(self) -> tuple[int | None, ...]:
        recomputed = self.read.recomputed_totals
        return recomputed if recomputed and self.use == "recomputed" else self.read.totals

    @property
    def scores(self) -> list[tuple[str, int | None]]:
        return list(zip(self.names, self.totals, strict=True))

    @property
    def hands(self) -> int:
        """How many. Only a transcript can hold hands that have no bids."""
        transcript = self.read.transcript
        return len(played_hands(transcript.sheet) if transcript else self.read.hands)

    @property
    def totals_differ(self) -> bool:
        return self.read.recomputed_totals not in (None, self.read.totals)

    def placed(self, problem: str) -> str:
        return Place(self.read.worksheet, self.read.row).introduce(problem, None)


@dataclass(frozen=True)
class Plan:
    """`sheet` is what the league remembers of it, once it is stored."""

    reading: reading.Reading
    players: list[Match]
    games: list[PlannedGame]
    hook: bool
    lowest_wins: bool
    lookalikes: list[PlannedGame]
    sheet: dict[str, Any] | None = None

    @cached_property
    def new_games(self) -> list[PlannedGame]:
        return [game for game in self.games if game.fate == "new"]

    @property
    def offers(self) -> list[PlannedGame]:
        return [game for game in self.new_games if game.corrects]

    @cached_property
    def obstacles(self) -> list[str]:
        """What has to be settled before anything is stored."""
        questions = {
            "date_order": _(
                "Choose whether the day, the year or the month comes first in the dates."
            ),
            "rows_are": _("Choose whether each row is a hand or a whole game."),
            "cards_from": _("Choose how many cards a hand has if its tricks don't fit the others."),
            "mends": _("Say whether each doubtful column or row is read or left out."),
            "score_column": _("Choose whether the scores are per hand or running totals."),
            "scoring": _("The sheet has no points. Choose the scoring."),
        }
        problems = [game.placed(game.problem) for game in self.games if game.problem]
        if any(game.replaces is None for game in self.offers):
            problems += [_("Choose whether the corrected games replace the stored ones.")]
        return [questions[question] for question in self.reading.questions] + problems


def make_plan(league: League, data: bytes, corrections: Corrections) -> Plan:
    """Raises `SheetError` if the file can't be read with these corrections."""
    return plan_from(league, survey_of(data, corrections.choices), corrections)


def survey_of(data: bytes, choices: reading.Choices) -> Survey:
    survey = _latest.get(key := (data, get_language()))
    if survey is None or survey.choices != choices:
        forget_survey()
        survey = _latest[key] = Survey(survey.file if survey else read_grids(data), choices, survey)
    return survey


def plan_from(league: League, survey: Survey, corrections: Corrections) -> Plan:
    if isinstance(read := survey.outcome, reading.SheetError):
        raise read.with_traceback(None)
    if len(read.games) > MOST_GAMES:
        problem = _("An import takes at most %(most)d games. Split the file.")
        raise reading.SheetError("too-large", problem % {"most": MOST_GAMES})
    matches = _match_players(league, read, corrections)
    fixes = [corrections.games.get(n, GameCorrection()) for n in range(1, len(read.games) + 1)]
    days = [
        fix.played_on or game.played_on or corrections.undated
        for game, fix in zip(read.games, fixes, strict=True)
    ]
    repeats = Repeats(league, set(filter(None, days)))
    games = []
    for number, (game, fix, day) in enumerate(zip(read.games, fixes, days, strict=True), 1):
        names = [matches[name_key(written)].name for written in game.players]
        fate: Fate = "skipped" if fix.skip else "known" if repeats.has(game, names, day) else "new"
        wrong = _problem(league, game, names, day) if fate == "new" else None
        use = fix.totals or corrections.totals
        games.append(PlannedGame(number, game, names, day, use, fate, wrong))
    unknown = {g.number: (g.read, g.names, g.played_on) for g in games if g.fate != "known"}
    for number, stored in repeats.corrected(unknown).items():
        own = fixes[number - 1].replace
        answer = corrections.replace if own is None else own
        games[number - 1] = replace(games[number - 1], corrects=stored, replaces=answer)
    lowest_wins = corrections.lowest_wins
    if lowest_wins is None:
        lowest_wins = read_rules_for_any_table(league.house_rules)[0].lowest_wins
    lookalikes = [
        game
        for game in games
        if game.fate == "new" and game.played_on and repeats.resembles(game.names, game.played_on)
    ]
    choices = replace(corrections.choices, mends=tuple(survey.mends))
    sheet = {
        "headings": survey.headings,
        "left_out": [source_of(game.read) for game in games if game.fate == "skipped"],
        "corrections": {
            "choices": choices.to_json(),
            "totals": corrections.totals,
            "lowest_wins": corrections.lowest_wins,
        },
    }
    return Plan(read, list(matches.values()), games, choices.hook, lowest_wins, lookalikes, sheet)


def _match_players(
    league: League, read: reading.Reading, corrections: Corrections
) -> dict[str, Match]:
    known = dict(league.players.values_list("key", "name"))
    spellings, matches, meant = dict(known), {}, {**nicknames(league), **corrections.players}
    for written in dict.fromkeys(name for game in read.games for name in game.players):
        if (key := name_key(written)) not in matches:
            wanted = meant.get(key, written)
            name = spellings.setdefault(name_key(wanted), wanted)
            matches[key] = Match(written, name, new=name_key(name) not in known)
    return matches


def _problem(league: League, game: reading.Game, names: list[str], day: date | None) -> str | None:
    if day is None:
        return _("This game has no date. Give it one.")
    try:
        check_date(league, day)
        check_distinct(names, "players")
    except InvalidError as error:
        return error.detail
    totals = [] if game.hands or game.transcript else [total or 0 for total in game.totals]
    # If someone shares their total with nobody, the game had no partners.
    if min(map(totals.count, totals), default=0) > 1 and teams_by_totals(league, totals) is None:
        return _(
            "These totals don't show who were partners. "
            "Leave this game out, and add it as a result from paper."
        )
    return None
