"""The one function that writes entries. The pad, the pages and the API all call it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext as _

from scorekeeper.leagues import bookkeeping
from scorekeeper.leagues.players import player_named
from scorekeeper.rules import entries as kinds
from scorekeeper.rules.entry_json import entry_to_json
from scorekeeper.rules.errors import ConflictError, ForbiddenError, RepeatError, TooLargeError
from scorekeeper.rules.judge.rules import check_room_for_changes
from scorekeeper.rules.log import Line, Log
from scorekeeper.rules.sheet import Sheet
from scorekeeper.rules.wording import entry_sentence

from .access import Author
from .locking import locked, locked_after, save_and_announce
from .models import Entry, Game, Status
from .undoing import log_for

MOST_ENTRIES = 10_000
_SAME_MOMENT = timedelta(minutes=1)
_RECENT_ENTRIES = 50
# The most entries that one tap makes: a result for each player.
_TAP = 12
_REACH_BACK = (kinds.Undo, kinds.ChangeRules)


@dataclass(frozen=True)
class Origin:
    """How an entry was first made, on another site. `name` is the one that a join then gave."""

    by: str
    at: datetime
    gesture: UUID
    changed: bool
    name: str | None = None


Origins = Mapping[UUID, Origin]


@dataclass(frozen=True)
class Judged:
    """New `rows`, stored ones whose way back has `moved`, and the ids of those `undone`."""

    sheet: Sheet
    rows: list[Entry]
    moved: list[Entry]
    undone: set[str]


def record(
    *,
    game_id: UUID,
    entries: Sequence[kinds.Entry],
    author: Author,
    one_gesture: bool = False,
    origins: Origins | None = None,
) -> Game:
    """Append entries to a game, all or none, and return the game as it then stands.

    Raises a `RuleError` for the first entry that is refused. With `one_gesture`, Undo takes the
    entries back together. Entries with `origins` keep those in the history.
    """

    def judge(game: Game) -> Judged | None:
        if not (fresh := _unknown(game, entries)):
            return None
        gesture = entries[0].id if one_gesture else None
        return judged(game, fresh, author, gesture=gesture, origins=origins)

    try:
        if len(entries) <= _TAP and not any(isinstance(one, _REACH_BACK) for one in entries):
            with locked(game_id) as game:
                _store(game, judge(game))
        else:
            # These may take long to judge, and no other table should wait for that.
            with locked_after(game_id, judge) as (game, outcome):
                _store(game, outcome)
    except ConflictError as conflict:
        conflict.entered_by = conflict.entered_by or _who_entered(conflict, _latest_first(game_id))
        raise
    return game


def judged(
    game: Game,
    entries: Sequence[kinds.Entry],
    author: Author,
    *,
    gesture: UUID | None = None,
    origins: Origins | None = None,
) -> Judged:
    """Judge entries that are new to a game, and count them in it. Nothing is written."""
    _check_room(game, entries)
    if any(isinstance(entry, kinds.ChangeRules) for entry in entries):
        check_room_for_changes(entries, game.entries.filter(kind=kinds.ChangeRules.kind).count())
    for entry in entries:
        if isinstance(entry, kinds.Adjust) and author.device and not entry.force:
            _check_not_just_given(game, entry, author.device)
    log, earlier = log_for(game, entries) if game.entry_count else (Log(game.sheet), [])
    return entered(game, log, entries, author, earlier=earlier, gesture=gesture, origins=origins)


def entered(
    game: Game,
    log: Log,
    entries: Iterable[kinds.Entry],
    author: Author,
    *,
    earlier: Sequence[Entry] = (),
    gesture: UUID | None = None,
    origins: Origins | None = None,
) -> Judged:
    """Enter entries in a game's log, which may write its `earlier` rows again."""
    rows = [_row(game, line, author) for line in _judge(game, log, entries, author, origins or {})]
    if log.sheet.rules != game.sheet.rules and (why := author.why_rules_are_fixed(game)):
        raise ForbiddenError(why)
    # A game that arrives finished is seldom undone, and is then replayed.
    arrives_whole = game._state.adding and Status(log.sheet.status) != Status.PLAYING
    moved = [] if arrives_whole else _note_ways_back(log, rows, earlier)
    return Judged(log.sheet, rows, moved, _number(game, rows, gesture, origins or {}))


def _unknown(game: Game, entries: Sequence[kinds.Entry]) -> list[kinds.Entry]:
    stored = game.entries.filter(entry_id__in=[entry.id for entry in entries]).order_by()
    known = set(stored.values_list("entry_id", flat=True))
    return [entry for entry in entries if entry.id not in known]


def _store(game: Game, outcome: Judged | None) -> None:
    if outcome is None:
        return
    Entry.objects.bulk_create(outcome.rows)
    if outcome.undone:
        game.entries.filter(entry_id__in=outcome.undone).update(undone=True)
    _save_ways_back(game, outcome.moved)
    was_over = game.status != Status.PLAYING
    game.keep(_seat_latecomers(game, outcome.sheet))
    save_and_announce(game, "entry_count", "version", "status", "snapshot", was_over=was_over)


def _check_room(game: Game, entries: Sequence[kinds.Entry]) -> None:
    """A full game takes one more entry, to end it."""
    ends = any(isinstance(entry, kinds.End) for entry in entries[-1:])
    if game.entry_count + len(entries) > MOST_ENTRIES + ends:
        problem = _("A game can have at most %(most)d entries. End it, and start a new game.")
        raise TooLargeError(problem % {"most": MOST_ENTRIES})


def _check_not_just_given(game: Game, entry: kinds.Adjust, device: str) -> None:
    """A bid has its cell, so a second copy is no news. A penalty has none, so we have to ask."""
    others = game.entries.exclude(device__in=[device, ""]).filter(
        sequence__gt=game.entry_count - _RECENT_ENTRIES,
        kind=entry.kind,
        created_at__gte=timezone.now() - _SAME_MOMENT,
    )
    team = game.sheet.rules.team_of(entry.seat)
    for row in others:
        given = row.data
        same = (given["hand"], given["value"]) == (entry.hand, entry.value)
        if row.stands and same and given["seat"] in team:
            problem = _("%(by)s has just entered this on another phone: %(entry)s.")
            said = entry_sentence(row.entry, game.sheet.names)
            error = RepeatError(problem % {"by": row.author_name, "entry": said})
            error.entry = entry.id
            raise error


def _judge(
    game: Game, log: Log, entries: Iterable[kinds.Entry], author: Author, origins: Origins
) -> list[Line]:
    lines = []
    try:
        for entry in entries:
            was_no_news = entry.id in origins and not origins[entry.id].changed
            # Only the judge can check the values in a change of rules.
            if was_no_news and not isinstance(entry, kinds.ChangeRules):
                lines.append(Line(entry, changed=False))
            elif line := log.enter(entry):
                lines.append(line)
    except ConflictError as conflict:
        unsaved = [_row(game, line, author) for line in reversed(lines)]
        conflict.entered_by = _who_entered(conflict, unsaved)
        raise
    return lines


def _latest_first(game_id: UUID) -> Iterator[Entry]:
    """Read in pages. A PostgreSQL cursor that is left open would outlive the refusal's rollback."""
    rows = Entry.objects.filter(game=game_id).select_related("author").order_by("-sequence")
    page = list(rows[:_RECENT_ENTRIES])
    while page:
        yield from page
        page = list(rows.filter(sequence__lt=page[-1].sequence)[:_RECENT_ENTRIES])


def _who_entered(conflict: ConflictError, latest_first: Iterable[Entry]) -> str | None:
    for row in latest_first:
        if row.stands and (
            conflict.spot in row.entry.spots() or conflict.value == str(row.entry_id)
        ):
            return row.author_name
    return None


def _row(game: Game, line: Line, author: Author) -> Entry:
    return Entry(
        game_id=game.pk,
        entry_id=line.entry.id,
        kind=line.entry.kind,
        data=entry_to_json(line.entry),
        changed=line.changed,
        device=author.device,
        author=author.user,
        guest_name=author.guest_name,
    )


def _note_ways_back(log: Log, new: Sequence[Entry], earlier: Sequence[Entry]) -> list[Entry]:
    """Without an undone entry, those that followed it may have replaced other values."""
    ways = log.ways_back()
    moved = [row for row in earlier if ways.get(row.entry_id, row.way_back) != row.way_back]
    for row in (*new, *moved):
        row.way_back = ways.get(row.entry_id)
    return moved


def _save_ways_back(game: Game, moved: Sequence[Entry]) -> None:
    """Only the latest are worth a wait. Undoing one of the others replays the log."""
    if older := moved[:-_RECENT_ENTRIES]:
        span = older[0].sequence, older[-1].sequence
        game.entries.filter(sequence__range=span).update(way_back=None)
    Entry.objects.bulk_update(moved[-_RECENT_ENTRIES:], ["way_back"])


def _number(game: Game, rows: Sequence[Entry], gesture: UUID | None, origins: Origins) -> set[str]:
    """Give new rows their places in the log, and return the ids of those that they undo."""
    for row in rows:
        game.entry_count += 1
        game.version += row.changed
        row.sequence, row.gesture = game.entry_count, gesture or row.entry_id
        if origin := origins.get(row.entry_id):
            row.guest_name, row.created_at, row.gesture = origin.by, origin.at, origin.gesture
            if origin.name:
                row.data["name"] = origin.name
    undos = [row for row in rows if row.changed and row.kind == kinds.Undo.kind]
    undone = {entry_id for row in undos for entry_id in row.data["entries"]}
    for row in rows if undone else ():
        row.undone = str(row.entry_id) in undone
    return undone


def _seat_latecomers(game: Game, sheet: Sheet) -> Sheet:
    """Make the stored seats follow a join or its undoing, and spell names as the league does."""
    if sheet.names == game.sheet.names:
        return sheet
    game.seats.filter(latecomer=True).delete()
    names = sheet.names.copy()
    for number, seat in enumerate(sheet.seats):
        if seat.joins is not None:
            player = player_named(game.league, seat.name)
            if number >= len(game.sheet.seats):
                bookkeeping.nights.check_may_join(game, player)
            game.seats.create(number=number, player=player, latecomer=True)
            names[number] = player.name
    return sheet.renamed(names)
