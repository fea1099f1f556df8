"""Reads a game's log back: who changed what, and what Undo would take back."""

from dataclasses import dataclass
from datetime import datetime
from itertools import groupby, takewhile
from uuid import UUID

from django.utils.translation import gettext as _

from scorekeeper.rules import entries as kinds
from scorekeeper.rules.errors import Spot
from scorekeeper.rules.hand import MISSED, Result
from scorekeeper.rules.trumps import Suits
from scorekeeper.rules.wording import cell_sentence, entry_sentence, seat_name, undo_label

from .models import Entry, Game


@dataclass(frozen=True)
class Gesture:
    id: UUID
    entry_ids: list[UUID]
    label: str


@dataclass(frozen=True)
class Event:
    hand: int | None
    text: str
    author: str
    at: datetime
    forced: bool
    undone: bool
    undoable: list[UUID]


def last_gesture(game: Game, device: str) -> Gesture | None:
    """Return this device's latest standing gesture; anyone's, if it hasn't scored in this game."""
    if game.sheet.paper_totals and not game.sheet.hands[0].started:
        # Undoing a result from paper would leave a game that nobody is playing.
        return None
    standing = game.entries.filter(changed=True, undone=False).exclude(kind=kinds.Undo.kind)
    standing = standing.order_by("-sequence")
    rows = standing.filter(device=device).iterator(chunk_size=4)
    latest = next(rows, None)
    if latest is None and not game.entries.filter(device=device).exists():
        rows = standing.iterator(chunk_size=4)
        latest = next(rows, None)
    if latest is None:
        return None
    gesture = latest.gesture
    together = [latest, *takewhile(lambda row: row.gesture == gesture, rows)][::-1]
    label = undo_label([row.entry for row in together], game.sheet.names, game.sheet.rules.suits)
    return Gesture(gesture, [row.entry_id for row in together], label)


def events(game: Game) -> list[Event]:
    """Return one event for each gesture that changed the sheet, latest first."""
    teller = _Teller(game.sheet.names, game.sheet.rules.suits)
    found = []
    rows = game.entries.filter(changed=True).select_related("author")
    for _gesture, group in groupby(rows, key=lambda row: row.gesture):
        together = list(group)
        last = together[-1]
        found.append(
            Event(
                hand=getattr(last.entry, "hand", None),
                text=", ".join(teller.tell(row) for row in together),
                author=last.author_name,
                at=last.created_at,
                forced=last.entry.force,
                undone=last.undone,
                undoable=[] if _is_plain_play(last) else [r.entry_id for r in together if r.stands],
            )
        )
    return found[::-1]


def _is_plain_play(row: Entry) -> bool:
    """Later play rests on a bid or a result, so those are corrected on the sheet instead."""
    return isinstance(row.entry, kinds.Play | kinds.Trick) and not row.entry.correct


class _Teller:
    """Words each entry in turn, remembering enough to say what a correction replaced."""

    def __init__(self, names: list[str], suits: Suits) -> None:
        self._names, self._suits = names, suits
        self._told: dict[UUID, str] = {}
        self._undone: set[UUID] = set()
        self._cells: dict[Spot, list[tuple[UUID, Result]]] = {}

    def tell(self, row: Entry) -> str:
        entry = row.entry
        if isinstance(entry, kinds.Undo):
            self._undone.update(entry.entries or ())
            undone = ", ".join(self._told[entry_id] for entry_id in entry.entries or ())
            return _("Undid: %(entries)s") % {"entries": undone}
        text = (
            self._play(entry)
            if isinstance(entry, kinds.Play)
            else entry_sentence(entry, self._names, self._suits)
        )
        self._told[entry.id] = text
        return text

    def _play(self, entry: kinds.Play) -> str:
        parts = []
        for what, values in (("bid", entry.new_bids), ("tricks", entry.new_tricks)):
            for seat, value in values.items():
                written = self._cells.setdefault(Spot(what, entry.hand, seat), [])
                old = next((v for by, v in reversed(written) if by not in self._undone), None)
                written.append((entry.id, value))
                if old == value:
                    continue
                part = cell_sentence(what, seat_name(self._names, seat), value)
                if old is not None:
                    was = _("missed") if old == MISSED else old
                    part = _("%(cell)s (was %(old)s)") % {"cell": part, "old": was}
                parts.append(part)
        return ", ".join(parts)
