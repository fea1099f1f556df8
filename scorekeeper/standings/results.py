"""Reads what standings and statistics need from a finished game's sheet."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import fields
from itertools import groupby
from typing import NamedTuple
from uuid import UUID

from scorekeeper.games.models import Game
from scorekeeper.rules.hand import MISSED, Hand
from scorekeeper.rules.settings import SETTINGS
from scorekeeper.rules.sheet import Sheet
from scorekeeper.rules.table_rules import Rules
from scorekeeper.rules.trumps import NO_TRUMPS

from .models import Result, order_of

# A rule that a table doesn't use stays out of the key, so that adding one changes no stored key.
_UNUSED = {rule.name: rule.default for rule in fields(Rules)}


class Bid(NamedTuple):
    """One bid. `over` is how far it was above the tricks taken, and None if that wasn't noted."""

    cards: int
    bid: int
    made: bool
    over: int | None
    turn: int | None
    under_hook: bool
    trumps: bool


def results_of(game: Game, players: Mapping[int, UUID] | None = None) -> list[Result]:
    """Give the `players` by seat for a game that isn't stored yet."""
    sheet, players = game.sheet, players or dict(game.seats.values_list("number", "player"))
    places = [sheet.places[seat] for seat in sheet.contenders]
    team_places = {_team(sheet, seat)[0]: sheet.places[seat] for seat in sheet.contenders}
    common = {
        "league_id": game.league_id,
        "game": game,
        "order": order_of(game),
        "kind": kind_of(sheet),
    }
    results = []
    for seat in sheet.contenders:
        bids = [_bid(hand, seat) for hand in sheet.hands if hand.complete and seat in hand.bids]
        runs = [len(list(run)) for made, run in groupby(bid.made for bid in bids) if made]
        team = _team(sheet, seat)
        results.append(
            Result(
                **common,
                player_id=players[seat],
                place=sheet.places[seat],
                opponents=len(places) - 1,
                tied=places.count(sheet.places[seat]) - 1,
                partners=len(team) - 1,
                team=team[0],
                team_place=sheet.team_places[seat],
                teams=len(team_places),
                teams_tied=[*team_places.values()].count(sheet.places[seat]) - 1,
                total=sheet.totals[seat],
                lowest_wins=sheet.rules.lowest_wins,
                hands=len(bids),
                made=sum(runs),
                run=max(runs, default=0),
                comeback=_comeback(sheet, seat),
                bids=bids,
            )
        )
    return results


def kind_of(sheet: Sheet) -> str:
    """Return a key that games share only if their scores can be compared."""
    spelled = sheet.rules.to_json()
    rules = {
        name: spelled[name]
        for name, setting in SETTINGS.items()
        if setting.affects_score and getattr(sheet.rules, name) != _UNUSED[name]
    }
    played = [hand.cards for hand in sheet.hands if hand.complete or sheet.paper_totals]
    return hashlib.blake2s(json.dumps([rules, played], sort_keys=True).encode()).hexdigest()[:8]


def _team(sheet: Sheet, seat: int) -> list[int]:
    """A partner who ends on another total, as after leaving, is placed alone."""
    return [one for one in sheet.rules.team_of(seat) if sheet.places[one] == sheet.places[seat]]


def _bid(hand: Hand, seat: int) -> Bid:
    bid, result = hand.contract(seat) or (hand.bids[seat], MISSED)
    return Bid(
        cards=hand.cards,
        bid=hand.bids[seat],
        made=hand.made(seat),
        over=None if result == MISSED else bid - result,
        turn=None if hand.dealer is None else hand.order.index(seat) + 1,
        under_hook=hand.hooked and seat == hand.order[-1],
        trumps=hand.trump != NO_TRUMPS,
    )


def _comeback(sheet: Sheet, seat: int) -> int:
    """Return how far behind the lead a winner once was."""
    if sheet.places[seat] != 1:
        return 0
    best = min if sheet.rules.lowest_wins else max
    gaps = [
        abs(best(totals[other] for other in hand.order) - totals[seat])
        for hand, totals in zip(sheet.hands, sheet.running_totals, strict=True)
        if hand.complete and seat in hand.order
    ]
    return max(gaps, default=0)
