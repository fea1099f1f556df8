"""The four rows that say a table's rules, and the screens that they open."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from django.forms.boundfield import BoundField
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scorekeeper.rules.errors import InvalidError
from scorekeeper.rules.explain import advice, sentences_by_group
from scorekeeper.rules.fill_ins import FillIns
from scorekeeper.rules.limits import MOST_PLAYERS
from scorekeeper.rules.scoring_words import KNOWN_SCORINGS, scoring_sentences
from scorekeeper.rules.setting import Group
from scorekeeper.rules.table_rules import Rules
from scorekeeper.rules.trumps import NO_TRUMPS, SUITS, TRUMPS, Suits, trump_name

from . import Words
from .list_controls import EXTRA_ROWS, TEAMS
from .rule_fields import OWN
from .rules import SETTING_OF, RulesForm
from .scoring_control import FORMULAS, SENTENCES
from .special_controls import CONTROLS


class Screen(NamedTuple):
    """Its settings, the usual ones first, and the screens that it leads on to.

    A setting that no screen names goes to the one that takes the `rest` of its group.
    """

    id: str
    title: Words
    settings: Sequence[str] = ()
    more: Sequence["Screen"] = ()
    rest: Group | None = None
    template: str = ""

    def walk(self, *above: "Screen") -> Iterator[tuple["Screen", ...]]:
        """Yield the way to this screen, and to each behind it."""
        yield (*above, self)
        for screen in self.more:
            yield from screen.walk(*above, self)


_STEPS = ["bottom", "step", "top_repeats", "bottom_repeats", "endless"]
_BEHIND_HANDS = [
    Screen("steps", _("Steps and repeats"), _STEPS),
    Screen("pack", _("The pack, and lost tricks"), ["pack"], rest=Group.HANDS),
]
_BEHIND_TRUMPS = [Screen("multipliers", _("Trumps that count more"), ["trump_multipliers"])]
_BEHIND_EXTRAS = [Screen("saboteur", _("A saboteur, or no bids"), ["saboteur", "bids"])]
_BEHIND_SCORING = [
    Screen("named", _("Other scorings"), template="games/rules/named_scorings.html"),
    Screen("bonuses", _("Bonuses and streaks"), rest=Group.SCORING),
    Screen("extras", _("Extras"), ["extras"], _BEHIND_EXTRAS),
    Screen("doubling", _("Doubling a hand"), ["doubling"]),
    Screen("teams", _("Teams"), ["teams"]),
    Screen("winning", _("Winning"), ["tie_break", "target"], rest=Group.ENDING),
    Screen("formulas", _("Write a formula"), template="games/rules/formulas.html"),
]
_HANDS = ["top", "ladder", "blind_rounds"]
ROWS = (
    Screen(Group.HANDS, _("Hands"), _HANDS, _BEHIND_HANDS),
    Screen(Group.TRUMPS, _("Trumps"), ["trumps", "suits"], _BEHIND_TRUMPS, rest=Group.TRUMPS),
    Screen(Group.BIDDING, _("Bidding"), ["hook", "bidding"], rest=Group.BIDDING),
    Screen(Group.SCORING, _("Scoring"), ["scoring"], _BEHIND_SCORING),
)
_WAYS = {way[-1].id: way for row in ROWS for way in row.walk()}
# The blind rounds' template draws these with its own fields.
_DRAWN_WITH = {"forehead": "blind_rounds", "blind_cards": "blind_rounds"}
_NAMED = {name for *_above, screen in _WAYS.values() for name in screen.settings} | {*_DRAWN_WITH}
# How many to offer for teams while nobody is named.
_STAND_INS = 6


def _settings_on(screen: Screen) -> list[str]:
    rest = (n for n, one in CONTROLS.items() if one.setting.group == screen.rest)
    return [*screen.settings, *(name for name in rest if name not in _NAMED)]


_SCREEN_OF = {name: id_ for id_, way in _WAYS.items() for name in _settings_on(way[-1])}


@dataclass
class RuleRows:
    """What games/rules/rows.html draws: a form, with its `rules` or the `problem` with them.

    The screen that has the problem is open, unless the page `stays_shut` to show something else.
    """

    form: RulesForm
    players: int
    names: Sequence[str] = ()
    rules: Rules | None = None
    problem: InvalidError | None = None
    stays_shut: bool = False

    @cached_property
    def rows(self) -> list[dict[str, Any]]:
        said = sentences_by_group(self.rules, self.players, self.names) if self.rules else {}
        return [self._drawn(row) | {"sentences": said.get(Group(row.id), [])} for row in ROWS]

    @property
    def advice(self) -> list[str]:
        return advice(self.rules, self.players) if self.rules else []

    @cached_property
    def way_to_problem(self) -> list[str]:
        field = ((self.problem and self.problem.field) or "").partition(".")[0]
        if field in FORMULAS or (field == "scoring" and self.form["scoring"].data == OWN):
            return [screen.id for screen in _WAYS["formulas"]]
        setting = SETTING_OF.get(field, field)
        screen_id = _SCREEN_OF.get(_DRAWN_WITH.get(setting, setting), "")
        return [screen.id for screen in _WAYS.get(screen_id, ())]

    @cached_property
    def scorings(self) -> dict[str, Any]:
        """The choices of scoring, by where they stand. The named ones say what they do."""
        choices = {choice.data["value"]: choice for choice in self.form["scoring"].subwidgets}
        named = [(choices[key], scoring_sentences(one)) for key, one in KNOWN_SCORINGS.items()]
        return {
            "usual": [named[0][0], named[1][0], choices[SENTENCES]],
            "others": named[2:],
            "formulas": choices[OWN],
        }

    @property
    def fits_sentences(self) -> bool:
        """Whether the filled-in sentences say the chosen scoring."""
        chosen = self.form["scoring"].data
        known = KNOWN_SCORINGS.get(chosen)
        return bool(FillIns.of(known)) if known else chosen == SENTENCES

    @property
    def scoring_name(self) -> Words:
        chosen = self.form["scoring"].data
        return dict(self.form.fields["scoring"].choices)[chosen] if chosen in KNOWN_SCORINGS else ""

    @property
    def multipliers(self) -> list[tuple[BoundField, bool]]:
        """Each trump's field, named as the pack has it, and whether this table needs it."""
        suits: Suits = "french"
        offered = set(TRUMPS)
        if rules := self.rules:
            suits = rules.suits
            offered = {NO_TRUMPS, *(SUITS if isinstance(suits, str) else suits)}
            offered.update(dict(rules.trump_multipliers))
            offered.update(() if isinstance(rules.trumps, str) else rules.trumps)
        fields = {trump: self.form[f"times_{trump}"] for trump in TRUMPS}
        for trump, field in fields.items():
            field.label = trump_name(trump, suits)
        return [(field, trump in offered) for trump, field in fields.items()]

    @property
    def has_other_trumps(self) -> bool:
        return any(SETTING_OF.get(name) in {"suits", "trumps"} for name in self.form.touched)

    @property
    def extras(self) -> list[dict[str, BoundField]]:
        return [{part: self.form[name] for part, name in row.items()} for row in EXTRA_ROWS]

    @property
    def teams(self) -> list[dict[str, Any]]:
        """Each team that could be, with every player's name and whether they are in it."""
        picked = self.form.seats_in_teams
        seats = max(len(self.names), picked) if self.names else max(_STAND_INS, picked + 1)
        names = [*self.names] + [
            gettext("Player %(number)d") % {"number": seat + 1}
            for seat in range(len(self.names), min(seats, MOST_PLAYERS))
        ]
        teams = zip(TEAMS.items(), self.form.picked_teams, strict=True)
        return [
            {"field": field, "letter": letter, "names": names, "seats": members}
            for (field, letter), members in teams
        ][: len(names)]

    def _drawn(self, screen: Screen) -> dict[str, Any]:
        controls = [
            (CONTROLS[name], [self.form[n] for n, setting in SETTING_OF.items() if setting == name])
            for name in _settings_on(screen)
        ]
        return screen._asdict() | {
            "controls": controls,
            "more": [self._drawn(one) for one in screen.more],
            "has_problem": screen.id in self.way_to_problem,
        }
