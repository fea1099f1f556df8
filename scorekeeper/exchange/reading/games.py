"""Turns a draft into a game, and holds each hand against the rules."""

from scorekeeper.rules import hand as rules_hand
from scorekeeper.rules.errors import InvalidError
from scorekeeper.rules.i18n import gettext as _
from scorekeeper.rules.names import name_key
from scorekeeper.rules.presets import FEWEST_PLAYERS
from scorekeeper.rules.table_rules import read_rules

from .arithmetic import add_up
from .cells import is_blank
from .choices import Choices
from .drafts import GameDraft, HandDraft
from .errors import impossible, quoted
from .headings import trump_of
from .model import Game, Hand, Warnings

_HOOKED = read_rules({"hook": True}, FEWEST_PLAYERS)


def finish(draft: GameDraft, choices: Choices, warnings: Warnings) -> Game:
    try:
        sums = add_up(draft, choices, warnings)
    except InvalidError as error:  # The chosen formulas fail on a hand of this game.
        raise impossible(error.detail, draft.place) from None
    seats = range(len(draft.players))
    hands = []
    for hand, points in zip(draft.hands, sums.points, strict=True):
        _check_rules(hand, choices, warnings)
        plays = [hand.plays.get(seat) for seat in seats]
        hands.append(
            Hand(
                row=hand.place.row or 0,
                cards=hand.cards or 0,
                bids=tuple(play.bid if play else None for play in plays),
                tricks=tuple(play.tricks if play else None for play in plays),
                points=tuple(points.get(seat) for seat in seats),
                adjustments=tuple(play.adjustment if play else 0 for play in plays),
                dealer=_dealer(hand, draft.players, warnings),
                trump=_trump(hand, warnings),
            )
        )
    return Game(
        worksheet=draft.place.worksheet,
        row=draft.place.row or 0,
        name=draft.name,
        played_on=draft.played_on,
        players=tuple(draft.players),
        hands=tuple(hands),
        recorded_totals=sums.recorded,
        recomputed_totals=sums.recomputed,
        scorings=sums.scorings,
        scored_with=sums.scored_with,
        guests=draft.guests,
    )


def _check_rules(hand: HandDraft, choices: Choices, warnings: Warnings) -> None:
    bids = {seat: play.bid for seat, play in hand.plays.items() if play.bid is not None}
    tricks = {seat: play.tricks for seat, play in hand.plays.items() if play.tricks is not None}
    order, cards = tuple(bids), hand.cards or 0
    # Whoever dealt, the hook is broken by the same bids.
    played = rules_hand.Hand(_HOOKED, 1, cards, order[-1], order, bids=bids, tricks=tricks)
    if choices.hook and played.breaks_hook:
        problem = _("The bids add up to the cards dealt (%(cards)d), which the hook forbids.")
        warnings.add("hook", problem % {"cards": cards}, hand.place)
    if not played.tricks_fit:
        if rules_hand.MISSED in tricks.values():
            problem = _("No split of the tricks fits who made and who missed.")
        else:
            problem = _("The tricks add up to %(tricks)d in a hand of %(cards)d.")
            problem %= {"tricks": cards - played.tricks_left, "cards": cards}
        warnings.add("tricks-total", problem, hand.place)


def _dealer(hand: HandDraft, players: list[str], warnings: Warnings) -> int | None:
    if not hand.dealer:
        return None
    key, keys = name_key(hand.dealer), [name_key(player) for player in players]
    if key in keys:
        return keys.index(key)
    shortened = [seat for seat, whole in enumerate(keys) if whole.startswith(key)]
    if len(shortened) == 1:
        return shortened[0]
    if not is_blank(hand.dealer):
        problem = _("The dealer “%(cell)s” is none of the players, and is left out.")
        warnings.add("unknown-dealer", problem % {"cell": quoted(hand.dealer)}, hand.place)
    return None


def _trump(hand: HandDraft, warnings: Warnings) -> str | None:
    if not hand.trump:
        return None
    trump = trump_of(hand.trump)
    if trump is None:
        problem = _("The trump “%(cell)s” isn't known, and is left out.")
        warnings.add("unknown-trump", problem % {"cell": quoted(hand.trump)}, hand.place)
    return trump
