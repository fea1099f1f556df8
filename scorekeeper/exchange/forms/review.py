"""The form on which a reading is corrected."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import asdict
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scorekeeper.exchange.importing.corrections import Corrections, GameCorrection
from scorekeeper.exchange.importing.plan import Match, Plan, PlannedGame
from scorekeeper.exchange.models import Import
from scorekeeper.leagues.forms import date_field
from scorekeeper.rules.names import LONGEST_NAME, name_key
from scorekeeper.rules.scoring import SCORINGS, Scoring
from scorekeeper.rules.scoring_words import SCORING_LABELS, has_words, known_as, scoring_sentences

_OWN = "own"
_TOTALS = [("recorded", _("As on the sheet")), ("recomputed", _("Recomputed"))]
_NOT_CHOSEN = ("", _("Not chosen"))
# More would go beyond the fields that one request may have.
_MOST_NAMES = 300


def scoring_label(scoring: Scoring) -> str:
    if known := known_as(scoring):
        return gettext("“%(name)s”") % {"name": gettext(SCORING_LABELS[known])}
    if has_words(scoring):
        return gettext("“%(name)s”") % {"name": " ".join(scoring_sentences(scoring))}
    formulas = {"made": scoring.made, "missed": scoring.missed}
    return gettext("made %(made)s, missed %(missed)s") % formulas


def _select(label: Any, *choices: Any) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=choices, required=False)


def _replace_field(label: Any, blank: tuple[str, Any]) -> forms.ChoiceField:
    choices = [blank, (True, _("Replace the stored one")), (False, _("Add as another game"))]
    return forms.TypedChoiceField(
        label=label,
        choices=choices,
        coerce=lambda given: given in {True, "True"},
        empty_value=None,
        required=False,
    )


def _optional_date(label: Any) -> forms.DateField:
    field = date_field(label)
    field.required = False
    return field


class ReviewForm(forms.Form):
    """With no plan, the file can't be read as chosen, and only those choices are offered."""

    date_order = _select(
        _("Dates such as 01/02"),
        _NOT_CHOSEN,
        ("day-first", _("Day first: 1 February")),
        ("month-first", _("Month first: January 2")),
        ("year-first", _("Year first: 25-10-19 is in 2025")),
    )
    rows_are = _select(
        _("Each row is"), _NOT_CHOSEN, ("hands", _("A hand")), ("games", _("A whole game"))
    )
    cards_from = _select(
        _("Where the cards aren't noted, go by"),
        _NOT_CHOSEN,
        ("ladder", _("The hands before and after")),
        ("tricks", _("The tricks")),
    )
    score_column = _select(
        _("The scores are"),
        _NOT_CHOSEN,
        ("per-hand", _("Per hand")),
        ("running", _("Running totals")),
    )
    scoring = _select(
        _("Scoring"),
        _NOT_CHOSEN,
        *((name, _(SCORING_LABELS[name])) for name in SCORINGS),
        (_OWN, _("Our own formulas")),
    )
    made = forms.CharField(label=_("Our formula for a bid made"), required=False)
    missed = forms.CharField(label=_("Our formula for a bid missed"), required=False)
    totals = _select(_("Points and totals"), *_TOTALS)
    undated = _optional_date(_("Date of the games that have none"))
    hook = forms.BooleanField(label=_("We play with the hook"), required=False)
    lowest_wins = forms.BooleanField(label=_("The lowest total wins"), required=False)
    turn = forms.BooleanField(label=_("Players may stand down the side"), required=False)

    def __init__(
        self, batch: Import, plan: Plan | None, games: Sequence[PlannedGame], data: Any
    ) -> None:
        self.stored, self.plan, self.games = batch.corrections, plan, games
        self.now = now = Corrections.from_json(batch.corrections)
        scoring = now.choices.scoring
        own = scoring if scoring and not scoring.name else None
        initial = {
            **now.choices.to_json(),
            "scoring": scoring and (scoring.name or _OWN),
            "made": own and own.made,
            "missed": own and own.missed,
            "totals": now.totals,
            "undated": now.undated,
            "replace": now.replace,
            "lowest_wins": plan.lowest_wins if plan else now.lowest_wins,
        }
        super().__init__(data, initial=initial)
        self._add_worksheets()
        self.matches = self._add_players()
        for game in games:
            self._add_game(game)
        if plan and plan.offers:
            self.fields["replace"] = _replace_field(_("The corrected games"), _NOT_CHOSEN)

    def _add_worksheets(self) -> None:
        read = [game.read.worksheet for game in self.plan.games] if self.plan else []
        skipped = self.now.choices.skip_worksheets
        names = [name for name in dict.fromkeys([*read, *skipped]) if name]
        if skipped or len(names) > 1:
            self.fields["skip_worksheets"] = forms.MultipleChoiceField(
                label=_("Worksheets to leave out"),
                choices=[(name, name) for name in names],
                widget=forms.CheckboxSelectMultiple,
                required=False,
            )

    def _add_players(self) -> dict[str, Match]:
        matches = dict(enumerate(self.plan.players if self.plan else []))
        if len(matches) > _MOST_NAMES:
            shown = {name_key(name) for game in self.games for name in game.read.players}
            matches = {n: match for n, match in matches.items() if name_key(match.written) in shown}
        for number, match in matches.items():
            self.fields[f"player-{number}"] = forms.CharField(
                label=match.written,
                initial=match.name,
                max_length=LONGEST_NAME,
                widget=forms.TextInput({"list": "known-players", "autocomplete": "off"}),
                help_text=_("A new player") if match.new else _("Plays here already"),
            )
        return {f"player-{number}": match for number, match in matches.items()}

    def _add_game(self, game: PlannedGame) -> None:
        number, fix = game.number, self.now.games.get(game.number, GameCorrection())
        self.fields[f"played_on-{number}"] = _optional_date(_("Played on"))
        self.fields[f"skip-{number}"] = forms.BooleanField(label=_("Leave out"), required=False)
        usual = ("", _("As for all games"))
        if game.totals_differ:
            self.fields[f"totals-{number}"] = _select(_("Points and totals"), usual, *_TOTALS)
        if game.corrects:
            self.fields[f"replace-{number}"] = _replace_field(_("This corrected game"), usual)
        now = asdict(fix) | {"played_on": game.played_on}
        self.initial.update({f"{what}-{number}": value for what, value in now.items()})

    def clean(self) -> dict[str, Any] | None:
        typed = any(self.cleaned_data.get(n) for n in {"made", "missed"} & {*self.changed_data})
        if typed and self.cleaned_data.get("scoring") != _OWN:
            self.add_error("scoring", _("Choose “Our own formulas”, or clear the formulas below."))
        return self.cleaned_data

    def pressing(self) -> list[forms.BoundField]:
        """The choices that this file calls for. The rest are folded away."""
        wanted: set[str] = set()
        if plan := self.plan:
            wanted.update(plan.reading.questions)
            if any(game.totals_differ for game in plan.games):
                wanted.add("totals")
            if any(game.read.played_on is None for game in plan.games):
                wanted.add("undated")
        return [self[name] for name in self.base_fields if name in wanted]

    def folded(self) -> list[forms.BoundField]:
        shown = {field.name for field in self.pressing()}
        names = (*self.base_fields, "skip_worksheets")
        return [self[name] for name in names if name in self.fields and name not in shown]

    def player_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.matches]

    def fields_of(self, game: PlannedGame) -> list[forms.BoundField]:
        names = (f"{what}-{game.number}" for what in ("played_on", "totals", "replace", "skip"))
        return [self[name] for name in names if name in self.fields]

    def corrections(self) -> dict[str, Any]:
        """Return the stored corrections with what was changed, so that nothing else is pinned."""
        data, result = self.cleaned_data, deepcopy(self.stored)
        choices, players = (dict(result.get(key) or {}) for key in ("choices", "players"))
        games = {fix["number"]: fix for fix in result.get("games") or []}
        for name in self.changed_data:
            value = data[name].isoformat() if hasattr(data[name], "isoformat") else data[name]
            value = None if value == "" else value
            what, _dash, number = name.partition("-")
            if name in self.matches:
                players[self.matches[name].written] = value
            elif number:
                games.setdefault(int(number), {"number": int(number)})[what] = value
            elif name in {"totals", "undated", "lowest_wins", "replace"}:
                result[name] = value
            elif name not in {"made", "missed"}:
                choices[name] = value
        if data["scoring"] == _OWN:
            choices["scoring"] = {"made": data["made"], "missed": data["missed"]}
        if {"skip_worksheets", "rows_are", "turn"} & {*self.changed_data}:
            games = {}  # They are numbered anew.
        return {**result, "choices": choices, "players": players, "games": list(games.values())}
