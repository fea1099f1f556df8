"""The rules that one table plays by: its settings, read and spelled out."""

from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any, Self

from . import house_rules, values
from .errors import InvalidError
from .house import RULES
from .house.hook import Hook
from .house.rule import Role, Rule
from .house_rules import EACH_PLAYER
from .i18n import gettext as _
from .i18n import ngettext
from .ladder import hand_sizes
from .limits import FEWEST_PLAYERS, MOST_PLAYERS
from .limits import LARGEST_PACK as LARGEST_PACK
from .limits import MOST_CARDS as MOST_CARDS
from .limits import MOST_HANDS as MOST_HANDS
from .limits import SMALLEST_PACK as SMALLEST_PACK
from .limits import USUAL_PLAYERS as USUAL_PLAYERS
from .presets import DEFAULT_PRESET, PRESETS
from .scoring import PointsTable, Scoring, points_table
from .settings import BLIND_MULTIPLIERS as BLIND_MULTIPLIERS
from .settings import SETTINGS, Settings

_SHAPE = ("bottom", "step", "top_repeats", "bottom_repeats")


@dataclass(frozen=True)
class Rules(Settings):
    """Every setting spelled out, so that no later change to a preset can alter a game."""

    @cached_property
    def house(self) -> tuple[Rule, ...]:
        """The house rules that are in force."""
        return tuple(rule for kind in RULES if (rule := kind(self)).in_force)

    @cached_property
    def adds_hands(self) -> Rule | None:
        """The rule that deals hands beyond those of `sizes`, if one does."""
        return next((rule for rule in self.house if rule.hands_at_once), None)

    @cached_property
    def roles(self) -> tuple[Role, ...]:
        return tuple(rule.role for rule in self.house if rule.role)

    @cached_property
    def ladder_sizes(self) -> tuple[int, ...]:
        return hand_sizes(self.ladder, self.top, **{rule: getattr(self, rule) for rule in _SHAPE})

    @cached_property
    def sizes(self) -> tuple[int, ...]:
        """The cards in each hand: the ladder, once, then the blind rounds."""
        return self.ladder_sizes + (self.blind_cards,) * len(self.blind_rounds)

    @property
    def has_hook(self) -> bool:
        return Hook(self).in_force

    @property
    def takes_missed(self) -> bool:
        """Whether "missed" will do for a result. Partners' tricks have to be added up."""
        return self.bids and not self.teams and self.scoring.takes_missed

    @property
    def may_go_on(self) -> bool:
        return self.adds_hands is not None

    @property
    def hands_look_alike(self) -> bool:
        """Whether it takes its number to find a hand on the sheet, as its size won't do."""
        return self.endless or len(set(self.sizes)) == 1

    def size_of(self, number: int) -> int:
        """Return the cards in any hand: also one of a later round, or one that breaks a tie."""
        if self.endless:
            return self.sizes[(number - 1) % len(self.sizes)]
        return self.sizes[min(number, len(self.sizes)) - 1]

    def blindness(self, number: int) -> str | None:
        extra = number - 1 - len(self.ladder_sizes)
        return self.blind_rounds[extra] if 0 <= extra < len(self.blind_rounds) else None

    def team_of(self, seat: int) -> tuple[int, ...]:
        """Return the seats that score together with this one. A latecomer plays alone."""
        for team in self.teams or ():
            if seat in team:
                return team
        return (seat,)

    def team_letter(self, seat: int) -> str:
        team = self.team_of(seat)
        return chr(ord("A") + self.teams.index(team)) if self.teams and team in self.teams else ""

    def points_table(self, cards: int, players: int) -> PointsTable:
        team_size = max(map(len, self.teams)) if self.teams else 1
        return points_table(self.scoring, cards, players, self.top, team_size)

    def merit(self, total: int) -> int:
        """Return what a total counts for in the placing. More is better."""
        for rule in self.house:
            total = rule.merit(total)
        return total

    def to_json(self) -> dict[str, Any]:
        return {name: _plain(getattr(self, name)) for name in ("preset", *SETTINGS)}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        """Trust what `to_json` gave: a stored game must open even if the checks get stricter."""
        known = SETTINGS.keys() & stored.keys()
        return cls(stored["preset"], **{n: SETTINGS[n].kind.trust(stored[n]) for n in known})

    def changes(self, players: int) -> dict[str, Any]:
        """Return the preset and what this table changed, leaving out all that follows from it."""
        usual = read_rules({"preset": self.preset}, players).to_json()
        usual["top"] = _usual_top(self.preset, self.pack, players)
        usual["blind_cards"] = self.ladder_sizes[-1]
        changed = {rule: value for rule, value in self.to_json().items() if value != usual[rule]}
        for rule in ("top_repeats", "bottom_repeats"):
            if changed.get(rule) == players:
                changed[rule] = EACH_PLAYER
        if self.teams and (seating := house_rules.seating_of(self.teams)):
            changed["teams"] = seating
        return {"preset": self.preset, **changed}


def _plain(value: Any) -> Any:
    if isinstance(value, Scoring):
        return asdict(value)
    if hasattr(value, "_asdict"):
        return value._asdict()
    return [_plain(item) for item in value] if isinstance(value, tuple) else value


def read_rules(given: object, players: int) -> Rules:
    """Spell out a preset and any changes to it, or say why that can't be played.

    >>> read_rules({"preset": "wizard"}, players=5).top
    12
    >>> read_rules({"top": 11}, players=5)
    Traceback (most recent call last):
    scorekeeper.rules.errors.InvalidError: 5 players can have at most 10 cards from a pack of 52.
    """
    changes = values.record(given, "rules", ("preset", *SETTINGS))
    preset = values.one_of(changes.get("preset", DEFAULT_PRESET), "preset", PRESETS)
    usual = PRESETS[preset].rules_for(players)
    wanted = usual | changes | ({"top": usual["top"]} if changes.get("top") is None else {})
    read: dict[str, Any] = {"players": players}
    for name, setting in SETTINGS.items():
        read[name] = setting.kind.read(wanted[name], name, read)
    del read["players"]

    read |= _fitted_ladder(preset, read, changes, players)
    rules = Rules(preset, **read)
    for rule in rules.house:
        rule.check_settings()
    _check_playable(rules, players)
    return rules


def read_rules_for_any_table(given: object) -> tuple[Rules, int]:
    """Read rules that have no players yet. Return them with a number of players that they fit.

    >>> read_rules_for_any_table({"top": 17})[1]
    3
    """
    counts = sorted(range(FEWEST_PLAYERS, MOST_PLAYERS + 1), key=lambda n: abs(n - USUAL_PLAYERS))
    refusals = []
    for players in counts:
        try:
            return read_rules(given, players), players
        except InvalidError as refusal:
            refusals.append(refusal)
    raise refusals[0]


def what_fits(players: int, pack: int) -> str:
    return ngettext(
        "%(players)d players can have at most %(cards)d card from a pack of %(pack)d.",
        "%(players)d players can have at most %(cards)d cards from a pack of %(pack)d.",
        pack // players,
    ) % {"players": players, "cards": pack // players, "pack": pack}


def _usual_top(preset: str, pack: int, players: int) -> int:
    return min(values.whole(PRESETS[preset].rules_for(players)["top"], "top"), pack // players)


def _fitted_ladder(
    preset: str, read: dict[str, Any], changes: dict[str, Any], players: int
) -> dict[str, int]:
    """Work out the hand sizes that the table left to follow from the pack and the ladder."""
    if read["pack"] < players:
        problem = _("%(players)d players need a pack of at least %(players)d cards.")
        raise InvalidError(problem % {"players": players}, field="pack")
    ladder, top, shape = read["ladder"], read["top"], {name: read[name] for name in _SHAPE}
    if not isinstance(ladder, str):
        top = max(ladder)
    elif changes.get("top") is None:
        top = _usual_top(preset, read["pack"], players)
    if "bottom" not in changes or not isinstance(ladder, str):
        shape["bottom"] = min(shape["bottom"], top)
    if shape["bottom"] > top:
        problem = _("The smallest hand can't be larger than the largest, which is %(top)d.")
        raise InvalidError(problem % {"top": top}, field="bottom")
    blind_cards = read["blind_cards"] or hand_sizes(ladder, top, **shape)[-1]
    return {"top": top, "bottom": shape["bottom"], "blind_cards": blind_cards}


def _check_playable(rules: Rules, players: int) -> None:
    if rules.top * players > rules.pack:
        field = "top" if isinstance(rules.ladder, str) else "ladder"
        raise InvalidError(what_fits(players, rules.pack), field=field)
    if max(rules.sizes) * players > rules.pack:
        raise InvalidError(what_fits(players, rules.pack), field="blind_cards")
    if len(rules.sizes) > MOST_HANDS:
        problem = _("That makes %(hands)d hands. A game can have at most %(most)d.")
        raise InvalidError(
            problem % {"hands": len(rules.sizes), "most": MOST_HANDS}, field="ladder"
        )
    for cards in sorted(set(rules.sizes)):
        rules.points_table(cards, players)
