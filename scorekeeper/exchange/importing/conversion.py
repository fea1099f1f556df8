"""Turns a game that was read into a blank sheet and the entries that fill it."""

import json
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any
from uuid import uuid4

from django.utils.translation import gettext as _

from scorekeeper.exchange import reading
from scorekeeper.exchange.reading.fitting import Case, worth
from scorekeeper.games.paper import paper_sheet, teams_by_totals
from scorekeeper.leagues.models import League
from scorekeeper.rules import entries as kinds
from scorekeeper.rules.hand import MISSED, Hand
from scorekeeper.rules.ladder import LADDERS, hand_sizes
from scorekeeper.rules.log import Log
from scorekeeper.rules.presets import DEFAULT_PRESET, DEFAULTS, PRESETS
from scorekeeper.rules.scoring import Scoring
from scorekeeper.rules.sheet import Sheet
from scorekeeper.rules.start import new_sheet, read_players
from scorekeeper.rules.table_rules import LARGEST_PACK

from .plan import PlannedGame

# With no known scoring, every point is entered as it was written.
_NOTHING = Scoring("0", "0")


def convert(
    league: League, game: PlannedGame, *, hook: bool, lowest_wins: bool
) -> tuple[Sheet, list[kinds.Entry]]:
    if game.read.transcript:
        return game.read.transcript.played_by(game.names)
    log = Log(blank := blank_for(league, game, hook=hook, lowest_wins=lowest_wins))
    return blank, [entry for entry in entries_for(game, log) if log.enter(entry)]


def blank_for(league: League, game: PlannedGame, *, hook: bool, lowest_wins: bool) -> Sheet:
    if game.read.hands:
        rules = _rules(league, game.read) | {"hook": hook, "lowest_wins": lowest_wins}
        dealer = game.read.hands[0].dealer
    else:
        teams = teams_by_totals(league, [total or 0 for total in game.totals])
        rules = paper_sheet(league, game.names, teams).rules.to_json()
        rules, dealer = rules | {"lowest_wins": lowest_wins}, None
    names = read_players(game.names)
    return _blank(len(names), json.dumps(rules), dealer).renamed(names)


@lru_cache(maxsize=64)
def _blank(players: int, rules: str, dealer: int | None) -> Sheet:
    """Most games of a sheet begin alike."""
    return new_sheet([f"P{seat}" for seat in range(players)], json.loads(rules), dealer)


def entries_for(game: PlannedGame, log: Log) -> Iterator[kinds.Entry]:
    """Each entry must be in the log before the next is asked for."""
    for index, hand in enumerate(game.read.hands):
        for step in (_deal, _play, _points):
            yield from step(game, hand, log.sheet, index)
    pairs = zip(game.totals, log.sheet.totals, strict=True)
    totals = tuple(summed if given is None else given for given, summed in pairs)
    if not game.read.hands or totals != tuple(log.sheet.totals):
        yield kinds.PaperResult(id=uuid4(), totals=totals)


def _rules(league: League, game: reading.Game) -> dict[str, Any]:
    """The league's game by name, but with no rule that the sheet doesn't show."""
    preset = league.house_rules.get("preset", DEFAULT_PRESET)
    sizes = tuple(hand.cards for hand in game.hands)
    top = max(sizes)
    usual = league.house_rules.get("pack", PRESETS[preset].rules_for(len(game.players))["pack"])
    scoring = game.scored_with or _NOTHING
    if not scoring.takes_missed and any(MISSED in hand.tricks for hand in game.hands):
        scoring = replace(scoring, missed=_NOTHING.missed)
    return {rule: DEFAULTS[rule] for rule in PRESETS[preset].changes} | {
        "preset": preset,
        "pack": min(max(usual, top * len(game.players)), LARGEST_PACK),
        "ladder": next((name for name in LADDERS if hand_sizes(name, top) == sizes), list(sizes)),
        "top": top,
        "scoring": {"made": scoring.made, "missed": scoring.missed},
    }


def _deal(game: PlannedGame, read: reading.Hand, sheet: Sheet, index: int) -> Iterator[kinds.Entry]:
    out = tuple(seat for seat, bid in enumerate(read.bids) if bid is None)
    dealer = None if read.dealer in (*out, sheet.hands[index].dealer) else read.dealer
    if out or dealer is not None:
        yield kinds.Deal(id=uuid4(), hand=index + 1, dealer=dealer, out=out or None)


def _play(game: PlannedGame, read: reading.Hand, sheet: Sheet, index: int) -> Iterator[kinds.Entry]:
    trump = sheet.hands[index].trump
    if read.trump and read.trump != trump:
        yield kinds.Trump(id=uuid4(), hand=index + 1, value=read.trump, correct=bool(trump))
    entry = kinds.WholeHand(id=uuid4(), hand=index + 1, bids=read.bids, tricks=read.tricks)
    filled = replace(sheet.hands[index], bids=entry.new_bids, tricks=entry.new_tricks)
    yield replace(entry, force=True) if filled.flags else entry


def _points(
    game: PlannedGame, read: reading.Hand, sheet: Sheet, index: int
) -> Iterator[kinds.Entry]:
    """The sheet's own adjustments, and whatever else it takes to come to its points."""
    hand = sheet.hands[index]
    for seat, adjustment in enumerate(read.adjustments):
        if adjustment:
            yield kinds.Adjust(id=uuid4(), hand=hand.number, seat=seat, value=adjustment)
        wanted = _wanted(game, read, hand, seat)
        if wanted is not None and (rest := wanted - adjustment - hand.points.get(seat, 0)):
            note = _("As on the imported sheet")
            yield kinds.Adjust(id=uuid4(), hand=hand.number, seat=seat, value=rest, note=note)


def _wanted(game: PlannedGame, read: reading.Hand, hand: Hand, seat: int) -> int | None:
    written, scoring = read.points[seat], game.read.scored_with
    if game.use == "recorded" and written is not None:
        return written
    if seat not in hand.bids:
        return None
    if scoring:
        case = Case(hand.cards, len(hand.order), hand.rules.top, hand.bids[seat], hand.tricks[seat])
        if len(options := worth(scoring, case)) == 1:
            return min(options) + read.adjustments[seat]
    return written
