"""Games and entries as the API gives them."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

from scorekeeper.games.display.bg_stats import bg_stats_url
from scorekeeper.games.models import Entry, Game
from scorekeeper.rules.entries import Adjust
from scorekeeper.rules.hand import Adjustment, Hand
from scorekeeper.rules.house import ROLES


def summary_json(game: Game) -> dict[str, Any]:
    sheet = game.sheet
    return {
        "id": game.id,
        "url": game.get_absolute_url(),
        "name": game.name,
        "league": game.league_id,
        "version": game.version,
        "status": game.status,
        "played_on": game.played_on,
        "players": [
            {
                "seat": seat,
                "name": name,
                "total": sheet.totals[seat],
                "place": sheet.places[seat],
                "team_place": sheet.team_places[seat],
            }
            for seat, name in enumerate(sheet.names)
        ],
    }


def game_json(game: Game) -> dict[str, Any]:
    sheet = game.sheet
    return summary_json(game) | {
        "first_dealer": game.first_dealer,
        "results_mode": game.results_mode,
        "counts_if_ended": game.counts_if_ended,
        "shows_chances": game.shows_chances,
        "bg_stats_url": bg_stats_url(game),
        "rules": sheet.rules.to_json(),
        "winner": sheet.winner,
        "hands": [_hand_json(game, hand) for hand in sheet.hands],
        "turn": sheet.turn and asdict(sheet.turn),
    }


def entry_json(row: Entry) -> dict[str, Any]:
    return {
        "sequence": row.sequence,
        "entry": row.data,
        "changed": row.changed,
        "undone": row.undone,
        "by": row.author_name,
        "at": row.created_at,
    }


def _hand_json(game: Game, hand: Hand) -> dict[str, Any]:
    def by_seat(values: Mapping[int, object]) -> list[object]:
        return [values.get(seat) for seat in range(len(game.sheet.seats))]

    extras: dict[int, dict[str, int]] = {}
    for (seat, name), count in hand.extras.items():
        extras.setdefault(seat, {})[name] = count
    return {
        "number": hand.number,
        "cards": hand.cards,
        "dealer": hand.dealer,
        "order": hand.order,
        "trump": hand.trump,
        "multiplier": hand.multiplier,
        "bids": by_seat(hand.bids),
        "tricks": by_seat(hand.tricks),
        "winners": hand.winners,
        "points": by_seat(hand.points),
        "extras": by_seat(extras),
        **{role.name: getattr(hand, role.name) for role in ROLES},
        "doubled": hand.doubled,
        "streaks": by_seat(hand.streaks),
        "adjustments": [
            {"id": a.id, "seat": a.seat, "value": a.points, "note": a.note}
            for a in _all_adjustments(game, hand)
        ],
        "flags": hand.flags,
    }


def _all_adjustments(game: Game, hand: Hand) -> Sequence[Adjustment]:
    if not hand.earlier_adjustments:
        return hand.adjustments
    # The hand names only its latest, but the log has them all.
    rows = game.entries.filter(kind=Adjust.kind, data__hand=hand.number)
    return [row.entry.adjustment for row in rows if row.stands and isinstance(row.entry, Adjust)]
