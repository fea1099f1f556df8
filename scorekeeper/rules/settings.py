"""Every setting that a table can choose, each declared once.

Reading it, its JSON, its schema, its field in the set-up and its sentence follow from that. What a
setting does in play is in `house/`.
"""

from dataclasses import dataclass, fields

from . import house_rules, values
from .formulas import LONGEST_FORMULA
from .house_rules import EACH_PLAYER, MOST_TIMES, POINTS, Doubling, Extra, Saboteur, Streak, Teams
from .i18n import gettext as _
from .i18n import gettext_noop
from .kinds import (
    ByWord,
    Flag,
    ListOf,
    Maybe,
    Number,
    Pairs,
    Part,
    Record,
    SoFar,
    Special,
    Text,
    Word,
    WordOr,
)
from .ladder import LADDERS
from .limits import LARGEST_PACK, MOST_CARDS, MOST_HANDS, MOST_PLAYERS, SMALLEST_PACK
from .phrases import cards_phrase
from .scoring import SCORINGS, Scoring
from .setting import Group, Setting, by_players, setting
from .trumps import COLOURS, PATTERNS, TRUMP_RULES, TRUMPS, Suits

BLIND_MULTIPLIERS = {"blind": 2, "double-blind": 4}

_SIZE = Number(1, MOST_CARDS, cards_phrase)
_TIMES = Number(1, MOST_HANDS)
_FORMULA = Part(Text(LONGEST_FORMULA))
_SEATS = ListOf(Number(0, MOST_PLAYERS - 1), 1, MOST_PLAYERS)
_SUITS = WordOr(Word(PATTERNS), ListOf(Word(COLOURS), 1, len(COLOURS)))


def _read_repeats(value: object, field: str, so_far: SoFar) -> int:
    if isinstance(value, str) and value != EACH_PLAYER:
        raise values.refuse(field, _('Give a whole number or "players".'))
    return _TIMES.read(so_far["players"] if value == EACH_PLAYER else value, field, so_far)


def _read_suits(value: object, field: str, so_far: SoFar) -> Suits:
    suits = _SUITS.read(value, field, so_far)
    return suits if isinstance(suits, str) else tuple(dict.fromkeys(suits))


_REPEATS = Special(WordOr(Word([EACH_PLAYER]), _TIMES), _read_repeats)


@dataclass(frozen=True)
class Settings:
    """New settings go at the end, and can read those above them."""

    preset: str
    pack: int = setting(
        Group.HANDS,
        Number(SMALLEST_PACK, LARGEST_PACK),
        default=52,
        always=True,
        label=gettext_noop("Cards in the pack"),
        affects_score=False,
    )
    ladder: str | tuple[int, ...] = setting(
        Group.HANDS,
        WordOr(Word(LADDERS), ListOf(_SIZE, 1, MOST_HANDS)),
        default="down-up",
        always=True,
        label=gettext_noop("Ladder"),
        about="The size of each hand.",
    )
    top: int = setting(
        Group.HANDS,
        _SIZE,
        default=by_players(lambda players: 10 if players <= 4 else 7),
        always=True,
        label=gettext_noop("Cards in the largest hand"),
    )
    trumps: str | tuple[str, ...] = setting(
        Group.TRUMPS,
        WordOr(Word(TRUMP_RULES), ListOf(Word(TRUMPS), 1, MOST_HANDS)),
        default="turned",
        always=True,
        label=gettext_noop("Trumps"),
        about="A list repeats.",
        affects_score=False,
    )
    hook: bool = setting(
        Group.BIDDING,
        Flag(),
        default=True,
        always=True,
        label=gettext_noop("The hook: bids may not add up"),
        about="The last bidder may not make the bids add up.",
        affects_score=False,
    )
    scoring: Scoring = setting(
        Group.SCORING,
        Special(
            WordOr(Word(SCORINGS), Record(Scoring, made=_FORMULA, missed=_FORMULA)),
            lambda value, _field, _so_far: Scoring.read(value),
        ),
        default="exact-only",
        always=True,
        label=gettext_noop("Scoring"),
    )
    forehead: bool = setting(
        Group.HANDS,
        Flag(),
        default=False,
        always=True,
        label=gettext_noop("Forehead"),
        sentence=gettext_noop("One-card hands are played on the forehead."),
        affects_score=False,
    )
    blind_rounds: tuple[str, ...] = setting(
        Group.HANDS,
        ListOf(Word(BLIND_MULTIPLIERS), 0, MOST_HANDS),
        default=[],
        always=True,
        label=gettext_noop("Blind rounds"),
        about="Hands after the ladder.",
    )
    blind_cards: int = setting(
        Group.HANDS,
        Special(_SIZE, Maybe(_SIZE).read),
        default=None,
        always=True,
        label=gettext_noop("Cards in a blind hand"),
        help=gettext_noop("Blank: as the last hand."),
    )
    all_bonus: int = setting(
        Group.SCORING,
        POINTS,
        default=0,
        always=True,
        label=gettext_noop("Bonus for taking every trick"),
        sentence=gettext_noop("Bid and take every trick: %(bonus)s, except with one card."),
    )
    none_bonus: int = setting(
        Group.SCORING,
        POINTS,
        default=0,
        always=True,
        label=gettext_noop("Bonus for taking none"),
        sentence=gettext_noop("Bid and take none: %(bonus)s, except with one card."),
    )
    lowest_wins: bool = setting(
        Group.ENDING,
        Flag(),
        default=False,
        always=True,
        label=gettext_noop("The lowest total wins"),
        sentence=gettext_noop("The lowest total wins."),
    )
    bottom: int = setting(
        Group.HANDS, _SIZE, default=1, label=gettext_noop("Cards in the smallest hand")
    )
    step: int = setting(Group.HANDS, _SIZE, default=1, label=gettext_noop("Step from hand to hand"))
    top_repeats: int = setting(
        Group.HANDS, _REPEATS, default=1, label=gettext_noop("Times to play the largest")
    )
    bottom_repeats: int = setting(
        Group.HANDS, _REPEATS, default=1, label=gettext_noop("Times to play the smallest")
    )
    hook_from: int = setting(
        Group.BIDDING,
        _SIZE,
        default=1,
        label=gettext_noop("Fewest cards for the hook"),
        sentence=gettext_noop("That holds only with %(cards)s or more."),
        affects_score=False,
    )
    bidding: str = setting(
        Group.BIDDING,
        Word(house_rules.BIDDING_LABELS),
        default="in-turn",
        label=gettext_noop("Order of bidding"),
        sentence={
            "dealer-first": gettext_noop("The dealer bids first."),
            "together": gettext_noop("Everyone bids at once."),
        },
        affects_score=False,
    )
    zero_limit: int | None = setting(
        Group.BIDDING,
        Maybe(Number(0, MOST_HANDS)),
        default=None,
        label=gettext_noop("Most zero bids in a row"),
    )
    streak: Streak | None = setting(
        Group.SCORING,
        Special(
            Maybe(house_rules.STREAK), lambda value, _field, _so_far: house_rules.read_streak(value)
        ),
        default=None,
        about="Points for a run of bids made, or missed.",
    )
    tie_break: str = setting(
        Group.ENDING,
        Word(house_rules.TIE_LABELS),
        default="shared",
        label=gettext_noop("A tie"),
        sentence={
            "most-made": gettext_noop("A tie goes to whoever made more bids."),
            "extra-hand": gettext_noop("While first place is tied, another hand is played."),
        },
    )
    target: int | None = setting(
        Group.ENDING,
        Special(
            Maybe(Number(POINTS.least, POINTS.most)),
            lambda value, _field, _so_far: house_rules.read_target(value),
        ),
        default=None,
        label=gettext_noop("Target score"),
        help=gettext_noop("The game ends when someone reaches it."),
        sentence=gettext_noop("The game ends after the hand in which someone reaches %(target)s."),
    )
    teams: Teams | None = setting(
        Group.SCORING,
        Special(
            Maybe(WordOr(Word(house_rules.SEATINGS), ListOf(_SEATS, 2, MOST_PLAYERS))),
            lambda value, _field, so_far: house_rules.read_teams(value, so_far["players"]),
        ),
        default=None,
        label=gettext_noop("Teams"),
        about="Each seat is in one team. A seating makes the teams for any even number from 4.",
    )
    extras: tuple[Extra, ...] = setting(
        Group.SCORING,
        Special(house_rules.EXTRAS, lambda value, _field, _so_far: house_rules.read_extras(value)),
        default=[],
        label=gettext_noop("Extras to count in each hand"),
    )
    bids: bool = setting(
        Group.SCORING,
        Flag(),
        default=True,
        label=gettext_noop("No bids: only extras score"),
        about="False where a hand is scored by its extras alone.",
    )
    saboteur: Saboteur | None = setting(
        Group.SCORING,
        Special(
            Maybe(house_rules.SABOTEUR),
            lambda value, _field, so_far: house_rules.read_saboteur(value, so_far["extras"]),
        ),
        default=None,
        about="Scores points less the others' count of an extra.",
    )
    endless: bool = setting(
        Group.ENDING, Flag(), default=False, label=gettext_noop("The ladder starts over")
    )
    board: bool = setting(
        Group.ENDING,
        Flag(),
        default=False,
        label=gettext_noop("A board decides who wins"),
        about="A board decides the game, and the end entry names the winner.",
        sentence=gettext_noop(
            "Points are spaces to move. End the game and name who won on the board."
        ),
    )
    suits: Suits = setting(
        Group.TRUMPS,
        Special(_SUITS, _read_suits),
        default="french",
        label=gettext_noop("Kind of cards"),
        about="The names shown.",
        affects_score=False,
    )
    lost_tricks: int = setting(
        Group.HANDS,
        Number(0, 4),
        default=0,
        label=gettext_noop("Tricks that may go to nobody"),
        help=gettext_noop("In each hand, as with a Kraken or a bomb."),
        affects_score=False,
    )
    trump_multipliers: Pairs = setting(
        Group.TRUMPS,
        ByWord(TRUMPS, Number(1, MOST_TIMES)),
        default={},
        label=gettext_noop("Trumps that count more"),
        about="A hand with that trump counts so many times. Note a turned or called one.",
    )
    doubling: Doubling | None = setting(
        Group.SCORING,
        Maybe(house_rules.DOUBLING),
        default=None,
        about="A player may multiply their own hand, with a double entry.",
    )


SETTINGS: dict[str, Setting] = {
    one.name: one.metadata["setting"] for one in fields(Settings) if one.metadata
}
