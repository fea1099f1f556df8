"""A row per player per hand, in any order. Our own export is this."""

from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from scorekeeper.rules.i18n import gettext as _
from scorekeeper.rules.names import name_key

from .cells import is_blank, is_score, read_player
from .dates import Calendar
from .drafts import GameDraft, HandDraft, Play, Total, plays_have_tricks, read_hand, read_play
from .errors import SheetError, impossible
from .grid import Row
from .headings import heads_tables, is_summary, is_total, sums_up
from .model import Warnings
from .problems import refuse_row
from .tables import Table


class _Line(NamedTuple):
    row: Row
    game: str
    stamp: str
    day: date | None
    player: str


def read_long(table: Table, calendar: Calendar, warnings: Warnings) -> Iterator[GameDraft]:
    days: dict[tuple[str, date | None], list[_Line]] = {}
    for line in _lines(table, calendar, warnings):
        days.setdefault((name_key(line.game), line.day), []).append(line)
    at = next((at for at, heading in enumerate(table.headings) if heads_tables(heading)), None)
    for lines in (some for day in days.values() for some in _tables(table, at, day, warnings)):
        for sitting in _sittings(table, lines):
            yield _Game(table, sitting[0]).read(sitting, warnings)


def _lines(table: Table, calendar: Calendar, warnings: Warnings) -> Iterator[_Line]:
    game = stamp = ""
    players: dict[str, str] = {}
    for row in table.body:
        player = table.cell(row, "player")
        new_game, new_stamp = table.cell(row, "game"), table.cell(row, "date")
        if row.meaning is None and _is_aside(table, row, player):
            continue
        # The game and the date are often written only where they change.
        if new_stamp or (new_game and new_game != game):
            game, stamp = new_game, new_stamp
        try:
            day = calendar.read(stamp, row.place) if stamp else None
            if player not in players:
                players[player] = read_player(player, row.place)
            yield _Line(row, game, stamp, day, players[player])
        except SheetError as error:
            if new_stamp or not stamp or not player:
                refuse_row(table, row, error, warnings)


def _is_aside(table: Table, row: Row, player: str) -> bool:
    """Whether a row is a note or a footer. Only in a hand can a player be called Total."""
    stamp, hand = table.cell(row, "date"), table.cell(row, "hand")
    if not player:
        scores = (table.cell(row, role) for role in ("bid", "tricks", "points", "total"))
        return any(map(sums_up, table.labels(row))) or not any(map(is_score, scores))
    if not hand and not table.cell(row, "bid") and (is_total(player) or is_summary(player)):
        return True
    if sums_up(stamp) or (sums_up(hand) and not is_total(hand)):
        return True
    return not row.has_numbers


def _tables(
    table: Table, at: int | None, lines: list[_Line], warnings: Warnings
) -> list[list[_Line]]:
    """Split one day's rows by the table in column `at`, if each has its own company."""
    if at is None or at in table.settled:
        return [lines]
    tables: dict[str, list[_Line]] = {}
    where = ""
    for line in lines:
        tables.setdefault(where := name_key(line.row.at(at)) or where, []).append(line)
    seated = [{name_key(line.player) for line in some} for some in tables.values()]
    if min(map(len, seated)) < 2 or sum(map(len, seated)) > len(set().union(*seated)):
        return [lines]
    for some in list(tables.values())[1:]:
        warnings.add("assumed-new-game", _("A new game is taken to start here."), some[0].row.place)
    return list(tables.values())


def _sittings(table: Table, lines: list[_Line]) -> list[list[_Line]]:
    """Split one day's rows by their time of day, if that is what tells its games apart."""
    stamps: dict[str, list[_Line]] = {}
    for line in lines:
        stamps.setdefault(line.stamp, []).append(line)
    if len(stamps) == 1 or (table.by_hand and "hand" not in table.shared):
        return [lines]
    turns = {(name_key(line.player), table.cell(line.row, "hand")) for line in lines}
    return [lines] if len(turns) == len(lines) else list(stamps.values())


class _Game:
    def __init__(self, table: Table, first: _Line) -> None:
        self.table = table
        self.draft = GameDraft(
            first.row.place, first.game or None, first.day, [], plays_have_tricks(table)
        )
        self.seats: dict[str, int] = {}
        self.hands: dict[int, HandDraft] = {}
        self.played: dict[int, int] = {}
        self.last_number: int | None = None

    def read(self, lines: list[_Line], warnings: Warnings) -> GameDraft:
        keys = {name: name_key(name) for name in {line.player for line in lines}}
        for line in lines:
            seat = self.seats.setdefault(keys[line.player], len(self.seats))
            if seat == len(self.draft.players):
                self.draft.players.append(line.player)
            try:
                self._add(line, seat, read_play(line.row, self.table.shared, line.player))
            except SheetError as error:
                refuse_row(self.table, line.row, error, warnings)
        self.draft.rows = [line.row for line in lines]
        self.draft.hands = [self.hands[number] for number in sorted(self.hands)]
        return self.draft

    def _add(self, line: _Line, seat: int, play: Play) -> None:
        table, row = self.table, line.row
        number = table.cell(row, "hand")
        sums = row.meaning == "totals" or (not number.isdigit() and is_total(number))
        unplaced = is_blank(number) and is_blank(table.cell(row, "cards"))
        no_play = play.bid is None and play.tricks is None and not play.adjustment
        if table.by_hand and not sums and not (unplaced and no_play and table.has_hands):
            self._add_play(line, seat, play)
        elif seat in self.draft.totals:
            raise _twice(line)
        elif (points := play.points if play.total is None else play.total) is not None:
            self.draft.totals[seat] = Total(points, play.place)

    def _add_play(self, line: _Line, seat: int, play: Play) -> None:
        written = read_hand(self.table, line.row)
        self.played[seat] = self.played.get(seat, 0) + 1
        number = self.played[seat]
        if "hand" in self.table.shared:
            self.last_number = self.last_number if written.number is None else written.number
            if self.last_number is None:
                problem = _("The number of the hand is missing. Fill it in.")
                raise impossible(problem, play.place, line.player, "hand")
            number = self.last_number
        hand = self.hands.setdefault(number, written)
        if seat in hand.plays:
            raise _twice(line)
        if hand.cards and written.cards and hand.cards != written.cards:
            problem = _(
                "This hand has %(cards)d cards here, but %(other)d in row %(row)d. Correct one."
            )
            facts = {"cards": written.cards, "other": hand.cards, "row": hand.place.row}
            raise impossible(problem % facts, play.place, line.player, "cards")
        hand.cards = hand.cards or written.cards
        hand.dealer = hand.dealer or written.dealer
        hand.trump = hand.trump or written.trump
        hand.plays[seat] = play


def _twice(line: _Line) -> SheetError:
    problem = _(
        "This player already has a row for this hand or total. Remove one, or tell two games "
        "of one date apart with a column headed Game."
    )
    return impossible(problem, line.row.place, line.player)
