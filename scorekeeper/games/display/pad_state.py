"""What the pad's script is told. static/rules/snapshot.js reads it."""

from typing import Any

from scorekeeper.games.history import last_gesture
from scorekeeper.games.models import Game
from scorekeeper.rules.explain import result_headline
from scorekeeper.rules.hand import Hand
from scorekeeper.rules.plan import plan, plan_key
from scorekeeper.rules.reach import reach_sentence
from scorekeeper.rules.sheet import Sheet


def pad_state(
    game: Game, device: str, known_plan: object = None, *, with_last: bool = True
) -> dict[str, Any]:
    """Return the game as it stands, with its plan unless the pad has that already."""
    sheet = game.sheet
    state = {
        "game": game.id,
        "version": game.version,
        "stamp": game.stamp,
        "title": str(game),
        "league": game.league_id,
        "day": game.played_on,
        "beganAt": round(game.created_at.timestamp() * 1000),
        "mode": game.results_mode,
        "showsChances": game.shows_chances,
        **sheet_state(sheet),
    }
    if with_last:
        last = last_gesture(game, device)
        state["last"] = last and {"id": last.id, "ids": last.entry_ids, "label": last.label}
    if state["planKey"] != known_plan:
        state["plan"] = plan(sheet)
    return state


def sheet_state(sheet: Sheet) -> dict[str, Any]:
    # A correction can open an early hand again, behind one that has a note already.
    noted = (hand.number for hand in sheet.hands[sheet.reached :] if _has_notes(hand))
    last = max(noted, default=sheet.reached)
    return {
        "planKey": plan_key(sheet),
        "stopped": sheet.stopped or sheet.paper_totals is not None,
        "ended": sheet.stopped,
        "fromPaper": sheet.paper_totals is not None,
        "winner": sheet.winner,
        "headline": None if sheet.status == "playing" else result_headline(sheet),
        "reach": reach_sentence(sheet),
        "totals": sheet.totals,
        "hands": [_written(hand) for hand in sheet.hands[:last]],
    }


def _has_notes(hand: Hand) -> bool:
    roles = (getattr(hand, role.name) is not None for role in hand.rules.roles)
    return bool(hand.adjustments or hand.noted_trump or hand.doubled) or any(roles)


def _written(hand: Hand) -> dict[str, Any]:
    """Return what stands on the sheet for a hand. Extras only if it has any."""
    notes: dict[str, object] = {"trump": hand.noted_trump}
    cells: dict[str, Any] = {
        "bids": hand.bids,
        "tricks": hand.tricks,
        "notes": notes,
        "adjustments": _adjustments(hand),
    }
    if hand.winners:
        cells["winners"] = hand.winners
    if hand.doubled:
        cells["doubled"] = dict.fromkeys(hand.doubled, True)
    if hand.extras:
        cells["extras"] = {f"{seat}:{name}": n for (seat, name), n in hand.extras.items()}
    for role in hand.rules.roles:
        notes[role.name] = getattr(hand, role.name)
    return cells


def _adjustments(hand: Hand) -> dict[str, dict[str, int]]:
    """The latest go by their ids, since the pad may have queued them or may undo them."""
    if not hand.adjustments:
        return {}
    named = {a.id: {"seat": a.seat, "points": a.points} for a in hand.adjustments}
    return named | {
        f"earlier {seat}": {"seat": seat, "points": points}
        for seat, points in hand.earlier_adjustments.items()
    }
