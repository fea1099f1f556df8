"""The rules that one table plays by."""

from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, Self

from . import house_rules, values
from .errors import InvalidError
from .house_rules import EACH_PLAYER, Extra, Saboteur, Streak, Teams, read_points
from .i18n import gettext as _
from .i18n import ngettext
from .ladder import LADDERS, hand_sizes
from .presets import DEFAULT_PRESET, DEFAULTS, FEWEST_PLAYERS, MOST_PLAYERS, PRESETS
from .scoring import PointsTable, Scoring, points_table
from .trumps import COLOURS, PATTERNS, TRUMP_RULES, TRUMPS, Suits

MOST_HANDS = 100
MOST_CARDS = 40
USUAL_PLAYERS = 4
SMALLEST_PACK, LARGEST_PACK = 8, 208
BLIND_MULTIPLIERS = {"blind": 2, "double-blind": 4}
_SHAPE = ("bottom", "step", "top_repeats", "bottom_repeats")


@dataclass(frozen=True)
class Rules:
    """Every rule spelled out, so that no later change to a preset can alter a game.

    A rule with a default here is one that a stored game may lack.
    """

    preset: str
    pack: int
    ladder: str | tuple[int, ...]
    top: int
    trumps: str | tuple[str, ...]
    hook: bool
    scoring: Scoring
    forehead: bool
    blind_rounds: tuple[str, ...]
    blind_cards: int
    all_bonus: int
    none_bonus: int
    lowest_wins: bool
    bottom: int = 1
    step: int = 1
    top_repeats: int = 1
    bottom_repeats: int = 1
    hook_from: int = 1
    bidding: str = "in-turn"
    zero_limit: int | None = None
    streak: Streak | None = None
    tie_break: str = "shared"
    target: int | None = None
    teams: Teams | None = None
    extras: tuple[Extra, ...] = ()
    bids: bool = True
    saboteur: Saboteur | None = None
    endless: bool = False
    board: bool = False
    suits: Suits = "french"

    @cached_property
    def ladder_sizes(self) -> tuple[int, ...]:
        return hand_sizes(self.ladder, self.top, **{rule: getattr(self, rule) for rule in _SHAPE})

    @cached_property
    def sizes(self) -> tuple[int, ...]:
        """The cards in each hand: the ladder, once, then the blind rounds."""
        return self.ladder_sizes + (self.blind_cards,) * len(self.blind_rounds)

    @property
    def has_hook(self) -> bool:
        return self.hook and self.bids and self.bidding != "together"

    @property
    def takes_missed(self) -> bool:
        """Whether "missed" will do for a result. Partners' tricks have to be added up."""
        return self.bids and not self.teams and self.scoring.takes_missed

    @property
    def may_go_on(self) -> bool:
        """Whether hands can be added to those of `sizes`."""
        return self.endless or self.tie_break == "extra-hand"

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

    def to_json(self) -> dict[str, Any]:
        spelled = {rule.name: _plain(getattr(self, rule.name)) for rule in fields(self)}
        spelled["scoring"] = {"made": self.scoring.made, "missed": self.scoring.missed}
        return spelled

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        """Trust what `to_json` gave: a stored game must open even if the checks get stricter."""
        spelled: dict[str, Any] = {rule: _frozen(value) for rule, value in stored.items()}
        spelled["extras"] = tuple(Extra(**extra) for extra in stored.get("extras", ()))
        for rule, kind in (("scoring", Scoring), ("streak", Streak), ("saboteur", Saboteur)):
            if stored.get(rule):
                spelled[rule] = kind(**stored[rule])
        return cls(**spelled)

    def changes(self, players: int) -> dict[str, Any]:
        """Return the preset and what this table changed, leaving out all that follows from it."""
        usual = read_rules({"preset": self.preset}, players).to_json()
        usual["top"] = min(_preset_top(self.preset, players), self.pack // players)
        usual["blind_cards"] = self.ladder_sizes[-1]
        changed = {rule: value for rule, value in self.to_json().items() if value != usual[rule]}
        for rule in ("top_repeats", "bottom_repeats"):
            if changed.get(rule) == players:
                changed[rule] = EACH_PLAYER
        if self.teams and (seating := house_rules.seating_of(self.teams)):
            changed["teams"] = seating
        return {"preset": self.preset, **changed}


def _plain(value: Any) -> Any:
    if isinstance(value, Extra | Streak | Saboteur):
        return value._asdict()
    return [_plain(item) for item in value] if isinstance(value, tuple) else value


def _frozen(value: Any) -> Any:
    return tuple(_frozen(item) for item in value) if isinstance(value, list) else value


def read_rules(given: object, players: int) -> Rules:
    """Spell out a preset and any changes to it, or say why that can't be played.

    >>> read_rules({"preset": "wizard"}, players=5).top
    12
    >>> read_rules({"top": 11}, players=5)
    Traceback (most recent call last):
    scorekeeper.rules.errors.InvalidError: 5 players can have at most 10 cards from a pack of 52.
    """
    changes = values.record(given, "rules", ("preset", *DEFAULTS))
    preset = values.one_of(changes.get("preset", DEFAULT_PRESET), "preset", PRESETS)
    wanted = PRESETS[preset].rules_for(players) | changes

    pack = values.whole(wanted["pack"], "pack", SMALLEST_PACK, LARGEST_PACK)
    if pack < players:
        problem = _("%(players)d players need a pack of at least %(players)d cards.")
        raise InvalidError(problem % {"players": players}, field="pack")
    ladder = _read_ladder(wanted["ladder"])
    top = min(_preset_top(preset, players), pack // players)
    if changes.get("top") is not None:
        top = _read_size(changes["top"], "top")
    if not isinstance(ladder, str):
        top = max(ladder)
    shape = _read_shape(wanted, players)
    if "bottom" not in changes or not isinstance(ladder, str):
        shape["bottom"] = min(shape["bottom"], top)
    if shape["bottom"] > top:
        problem = _("The smallest hand can't be larger than the largest, which is %(top)d.")
        raise InvalidError(problem % {"top": top}, field="bottom")
    blind_cards = hand_sizes(ladder, top, **shape)[-1]
    if wanted["blind_cards"] is not None:
        blind_cards = _read_size(wanted["blind_cards"], "blind_cards")

    rules = Rules(
        preset=preset,
        pack=pack,
        ladder=ladder,
        top=top,
        trumps=_read_trumps(wanted["trumps"]),
        hook=values.flag(wanted["hook"], "hook"),
        scoring=Scoring.read(wanted["scoring"]),
        forehead=values.flag(wanted["forehead"], "forehead"),
        blind_rounds=_read_blind_rounds(wanted["blind_rounds"]),
        blind_cards=blind_cards,
        all_bonus=read_points(wanted["all_bonus"], "all_bonus"),
        none_bonus=read_points(wanted["none_bonus"], "none_bonus"),
        lowest_wins=values.flag(wanted["lowest_wins"], "lowest_wins"),
        **shape,
        **_read_house_rules(wanted, players),
    )
    _check_they_agree(rules)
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


def _check_they_agree(rules: Rules) -> None:
    if not rules.bids and not rules.extras:
        problem = _("With no bids, there is nothing to score. Add an extra to count.")
        raise InvalidError(problem, field="extras")
    if rules.endless and rules.blind_rounds:
        problem = _(
            "Blind hands follow the ladder, and this one never ends. Choose one of the two."
        )
        raise InvalidError(problem, field="endless")
    if rules.saboteur and rules.teams:
        problem = _("A saboteur plays alone. Choose either teams or a saboteur.")
        raise InvalidError(problem, field="saboteur")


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


def _preset_top(preset: str, players: int) -> int:
    return _read_size(PRESETS[preset].rules_for(players)["top"], "top")


def _read_size(value: object, field: str) -> int:
    return values.whole(value, field, 1, MOST_CARDS)


def _read_shape(wanted: dict[str, Any], players: int) -> dict[str, Any]:
    shape = {rule: _read_size(wanted[rule], rule) for rule in ("bottom", "step")}
    for rule in ("top_repeats", "bottom_repeats"):
        if isinstance(wanted[rule], str) and wanted[rule] != EACH_PLAYER:
            raise values.refuse(rule, _('Give a whole number or "players".'))
        times = players if wanted[rule] == EACH_PLAYER else wanted[rule]
        shape[rule] = values.whole(times, rule, 1, MOST_HANDS)
    return shape


def _read_house_rules(wanted: dict[str, Any], players: int) -> dict[str, Any]:
    extras, zeros = house_rules.read_extras(wanted["extras"]), wanted["zero_limit"]
    return {
        "hook_from": _read_size(wanted["hook_from"], "hook_from"),
        "bidding": values.one_of(wanted["bidding"], "bidding", house_rules.BIDDINGS),
        "zero_limit": None if zeros is None else values.whole(zeros, "zero_limit", 0, MOST_HANDS),
        "streak": house_rules.read_streak(wanted["streak"]),
        "tie_break": values.one_of(wanted["tie_break"], "tie_break", house_rules.TIE_BREAKS),
        "target": house_rules.read_target(wanted["target"]),
        "teams": house_rules.read_teams(wanted["teams"], players),
        "extras": extras,
        "saboteur": house_rules.read_saboteur(wanted["saboteur"], extras),
        "suits": _read_suits(wanted["suits"]),
        **{rule: values.flag(wanted[rule], rule) for rule in ("bids", "endless", "board")},
    }


def _read_suits(value: object) -> Suits:
    if isinstance(value, str):
        return values.one_of(value, "suits", PATTERNS)
    colours = values.items(value, "suits", 1, len(COLOURS))
    return tuple(dict.fromkeys(values.one_of(colour, "suits", COLOURS) for colour in colours))


def _read_ladder(value: object) -> str | tuple[int, ...]:
    if isinstance(value, str):
        return values.one_of(value, "ladder", LADDERS)
    return tuple(
        _read_size(size, "ladder") for size in values.items(value, "ladder", 1, MOST_HANDS)
    )


def _read_trumps(value: object) -> str | tuple[str, ...]:
    if isinstance(value, str):
        return values.one_of(value, "trumps", TRUMP_RULES)
    run = values.items(value, "trumps", 1, MOST_HANDS)
    return tuple(values.one_of(trump, "trumps", TRUMPS) for trump in run)


def _read_blind_rounds(value: object) -> tuple[str, ...]:
    rounds = values.items(value, "blind_rounds", 0, MOST_HANDS)
    return tuple(values.one_of(kind, "blind_rounds", BLIND_MULTIPLIERS) for kind in rounds)
