"""A game's rules and entries in one cell, so that a spreadsheet brings it back as it was."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any, Self
from uuid import uuid4

from scorekeeper.rules import values
from scorekeeper.rules.entries import Bid, Entry, Join, Play, Tricks, WholeHand
from scorekeeper.rules.entry_json import MOST_AT_ONCE, entry_to_json, read_entry
from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.judge.rules import check_room_for_changes
from scorekeeper.rules.log import Log, standing
from scorekeeper.rules.sheet import Sheet
from scorekeeper.rules.start import blank_sheet, new_sheet

HEADING = "Transcript"
VERSION = 1
# Excel's cells hold 32,767 characters, and it counts some letters as two.
_LONGEST = 32_000
_KEYS = ("version", "players", "first_dealer", "rules", "counts_if_ended", "entries", "guests")


@dataclass(frozen=True)
class Transcript:
    """`entries` are those that stand, and `sheet` is what they come to. `guests` are seats."""

    sheet: Sheet
    entries: Sequence[Entry]
    counts_if_ended: bool
    guests: Sequence[int] = ()

    def played_by(self, names: Sequence[str]) -> tuple[Sheet, list[Entry]]:
        """Return the blank sheet and the entries, with these names in the seats."""
        sheet = self.sheet
        latecomers = iter(names[sheet.starters :])
        entries = [
            replace(entry, name=next(latecomers)) if isinstance(entry, Join) else entry
            for entry in self.entries
        ]
        return blank_sheet(sheet.first_rules, names[: sheet.starters], sheet.first_dealer), entries

    def to_cell(self) -> str | None:
        """Return None for a game with more entries than a cell can hold."""
        blank, entries = self.played_by(self.sheet.names)
        spelled = {
            "version": VERSION,
            "players": blank.names,
            "first_dealer": blank.first_dealer,
            "rules": blank.rules.to_json(),
            "counts_if_ended": self.counts_if_ended,
            "entries": [_without_id(entry) for entry in _by_hand(entries, len(blank.seats))],
        } | ({"guests": sorted(self.guests)} if self.guests else {})
        cell = json.dumps(spelled, ensure_ascii=False, separators=(",", ":"))
        return cell if len(cell.encode("utf-16")) <= 2 * _LONGEST else None

    @classmethod
    def from_cell(cls, cell: str) -> Self | None:
        """Play the game through under its rules. Return None if they refuse any of it."""
        try:
            given = values.record(json.loads(cell[:_LONGEST]), HEADING, _KEYS)
        except (ValueError, RecursionError, RuleError):
            return None
        try:
            return cls._judged(given)
        except RuleError:
            return None

    @classmethod
    def _judged(cls, given: dict[str, Any]) -> Self:
        values.whole(given.get("version"), "version", 1, VERSION)
        log = Log(new_sheet(given.get("players"), given.get("rules"), given.get("first_dealer")))
        listed = values.items(given.get("entries"), "entries", 0, MOST_AT_ONCE)
        entries = [read_entry(_with_id(item)) for item in listed]
        check_room_for_changes(entries)
        lines = [log.enter(entry) for entry in entries]
        counts = values.flag(given.get("counts_if_ended"), "counts_if_ended")
        seats = len(log.sheet.seats)
        guests = values.items(given.get("guests", []), "guests", 0, seats)
        guests = [values.whole(seat, "guests", 0, seats - 1) for seat in guests]
        return cls(log.sheet, standing(filter(None, lines)), counts, guests)


def _without_id(entry: Entry) -> dict[str, Any]:
    return {key: value for key, value in entry_to_json(entry).items() if key != "id"}


def _with_id(given: object) -> object:
    return given | {"id": str(uuid4())} if isinstance(given, dict) else given


def _by_hand(entries: Sequence[Entry], seats: int) -> Iterator[Entry]:
    """Join the taps of a hand into one entry, which takes a fifth of the room."""
    for hand, run in groupby(entries, key=_tapped_in):
        taps = list(run)
        if hand is None:
            seats += sum(isinstance(entry, Join) for entry in taps)
            yield from taps
            continue
        plays = [tap for tap in taps if isinstance(tap, Play)]
        bids = {seat: bid for play in plays for seat, bid in play.new_bids.items()}
        tricks = {seat: took for play in plays for seat, took in play.new_tricks.items()}
        yield WholeHand(
            id=taps[0].id,
            hand=hand,
            bids=tuple(map(bids.get, range(seats))),
            tricks=tuple(map(tricks.get, range(seats))),
        )


def _tapped_in(entry: Entry) -> int | None:
    if isinstance(entry, Bid | Tricks) and not (entry.correct or entry.force):
        return entry.hand
    return None
