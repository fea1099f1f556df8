"""The rules that one table plays by."""

from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, Self

from . import values
from .errors import InvalidError
from .i18n import gettext as _
from .i18n import ngettext
from .ladder import LADDERS, hand_sizes
from .presets import DEFAULT_PRESET, DEFAULTS, PRESETS
from .scoring import Scoring, points_table
from .trumps import TRUMP_RULES, TRUMPS

MOST_HANDS = 100
MOST_CARDS = 40
SMALLEST_PACK, LARGEST_PACK = 8, 208
BLIND_MULTIPLIERS = {"blind": 2, "double-blind": 4}


@dataclass(frozen=True)
class Rules:
    """Every rule spelled out, so that no later change to a preset can alter a game."""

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

    @cached_property
    def sizes(self) -> tuple[int, ...]:
        """The cards in each hand: the ladder, then the blind rounds."""
        return hand_sizes(self.ladder, self.top) + (self.blind_cards,) * len(self.blind_rounds)

    def blindness(self, number: int) -> str | None:
        extra = number - 1 - (len(self.sizes) - len(self.blind_rounds))
        return self.blind_rounds[extra] if extra >= 0 else None

    def to_json(self) -> dict[str, Any]:
        spelled = {rule.name: getattr(self, rule.name) for rule in fields(self)}
        spelled["scoring"] = {"made": self.scoring.made, "missed": self.scoring.missed}
        return {k: list(v) if isinstance(v, tuple) else v for k, v in spelled.items()}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        """Trust what `to_json` gave: a stored game must open even if the checks get stricter."""
        spelled: dict[str, Any] = {
            rule: tuple(value) if isinstance(value, list) else value
            for rule, value in stored.items()
        }
        spelled["scoring"] = Scoring(**stored["scoring"])
        return cls(**spelled)

    def changes(self, players: int) -> dict[str, Any]:
        """Return the preset and what this table changed, leaving out all that follows from it."""
        usual = read_rules({"preset": self.preset}, players).to_json()
        usual["top"] = min(_preset_top(self.preset, players), self.pack // players)
        usual["blind_cards"] = hand_sizes(self.ladder, self.top)[-1]
        changed = {rule: value for rule, value in self.to_json().items() if value != usual[rule]}
        return {"preset": self.preset, **changed}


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
    blind_cards = hand_sizes(ladder, top)[-1]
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
        all_bonus=_read_points(wanted["all_bonus"], "all_bonus"),
        none_bonus=_read_points(wanted["none_bonus"], "none_bonus"),
        lowest_wins=values.flag(wanted["lowest_wins"], "lowest_wins"),
    )
    _check_playable(rules, players)
    return rules


def what_fits(players: int, pack: int) -> str:
    return ngettext(
        "%(players)d players can have at most %(cards)d card from a pack of %(pack)d.",
        "%(players)d players can have at most %(cards)d cards from a pack of %(pack)d.",
        pack // players,
    ) % {"players": players, "cards": pack // players, "pack": pack}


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
        points_table(rules.scoring, cards, players, rules.top)


def _preset_top(preset: str, players: int) -> int:
    return _read_size(PRESETS[preset].rules_for(players)["top"], "top")


def _read_size(value: object, field: str) -> int:
    return values.whole(value, field, 1, MOST_CARDS)


def _read_points(value: object, field: str) -> int:
    return values.whole(value, field, -values.MOST_POINTS, values.MOST_POINTS)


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
