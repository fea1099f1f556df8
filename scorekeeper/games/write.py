"""The one function that writes entries. The pad, the pages and the API all call it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import chain
from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext as _

from scorekeeper.leagues.players import player_named
from scorekeeper.rules import entries as kinds
from scorekeeper.rules.entry_json import entry_to_json
from scorekeeper.rules.errors import ConflictError, ForbiddenError, RepeatError, TooLargeError
from scorekeeper.rules.judge.rules import check_room_for_changes
from scorekeeper.rules.log import Line, Log
from scorekeeper.rules.sheet import Sheet
from scorekeeper.rules.wording import entry_sentence

from .access import Author
from .locking import locked, save_and_announce
from .models import Entry, Game, Status
from .undoing import log_for

MOST_ENTRIES = 10_000
_SAME_MOMENT = timedelta(minutes=1)
_RECENT_ENTRIES = 50


@dataclass(frozen=True)
class Origin:
    """How an entry was first made, on another site. `name` is the one that a join then gave."""

    by: str
    at: datetime
    gesture: UUID
    changed: bool
    name: str | None = None


Origins = Mapping[UUID, Origin]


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
    with locked(game_id) as game:
        ids = [entry.id for entry in entries]
        known = set(
            game.entries.filter(entry_id__in=ids).order_by().values_list("entry_id", flat=True)
        )
        fresh = [entry for entry in entries if entry.id not in known]
        if not fresh:
            return game
        if game.entry_count + len(fresh) > MOST_ENTRIES:
            problem = _("A game can have at most %(most)d entries. Start a new game.")
            raise TooLargeError(problem % {"most": MOST_ENTRIES})

        if any(isinstance(entry, kinds.ChangeRules) for entry in fresh):
            check_room_for_changes(fresh, game.entries.filter(kind=kinds.ChangeRules.kind).count())
        for entry in fresh:
            if isinstance(entry, kinds.Adjust) and author.device and not entry.force:
                _check_not_just_given(game, entry, author.device)

        log, earlier = log_for(game, fresh)
        rows = [
            _row(game, line, author) for line in _judge(game, log, fresh, author, origins or {})
        ]
        if log.sheet.rules != game.sheet.rules and (why := author.why_rules_are_fixed(game)):
            raise ForbiddenError(why)
        _note_ways_back(log, rows, earlier)
        _append(game, rows, ids[0] if one_gesture else None, origins or {})
        was_over = game.status != Status.PLAYING
        game.keep(_seat_latecomers(game, log.sheet))
        save_and_announce(game, "entry_count", "version", "status", "snapshot", was_over=was_over)
    return game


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
    game: Game, log: Log, entries: Sequence[kinds.Entry], author: Author, origins: Origins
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
        conflict.entered_by = _who_entered(conflict, chain(unsaved, _latest_first(game)))
        raise
    return lines


def _latest_first(game: Game) -> Iterator[Entry]:
    """Read in pages. A PostgreSQL cursor that is left open would outlive the refusal's rollback."""
    rows = game.entries.select_related("author").order_by("-sequence")
    for start in range(0, game.entry_count, _RECENT_ENTRIES):
        yield from rows[start : start + _RECENT_ENTRIES]


def _who_entered(conflict: ConflictError, latest_first: Iterable[Entry]) -> str | None:
    for row in latest_first:
        if row.stands and (
            conflict.spot in row.entry.spots() or conflict.value == str(row.entry_id)
        ):
            return row.author_name
    return None


def _row(game: Game, line: Line, author: Author) -> Entry:
    return Entry(
        game=game,
        entry_id=line.entry.id,
        kind=line.entry.kind,
        data=entry_to_json(line.entry),
        changed=line.changed,
        device=author.device,
        author=author.user,
        guest_name=author.guest_name,
    )


def _note_ways_back(log: Log, new: Sequence[Entry], earlier: Sequence[Entry]) -> None:
    """Without an undone entry, those that followed it may have replaced other values."""
    ways = log.ways_back()
    moved = [row for row in earlier if ways.get(row.entry_id, row.way_back) != row.way_back]
    for row in (*new, *moved):
        row.way_back = ways.get(row.entry_id)
    Entry.objects.bulk_update(moved, ["way_back"], batch_size=200)


def _append(game: Game, rows: Sequence[Entry], gesture: UUID | None, origins: Origins) -> None:
    for row in rows:
        game.entry_count += 1
        game.version += row.changed
        row.sequence, row.gesture = game.entry_count, gesture or row.entry_id
        if origin := origins.get(row.entry_id):
            row.guest_name, row.created_at, row.gesture = origin.by, origin.at, origin.gesture
            if origin.name:
                row.data["name"] = origin.name
    Entry.objects.bulk_create(rows)
    for row in rows:
        if row.changed and row.kind == kinds.Undo.kind:
            game.entries.filter(entry_id__in=row.data["entries"]).update(undone=True)


def _seat_latecomers(game: Game, sheet: Sheet) -> Sheet:
    """Make the stored seats follow a join or its undoing, and spell names as the league does."""
    if sheet.names == game.sheet.names:
        return sheet
    game.seats.filter(latecomer=True).delete()
    names = sheet.names.copy()
    for number, seat in enumerate(sheet.seats):
        if seat.joins is not None:
            player = player_named(game.league, seat.name)
            game.seats.create(number=number, player=player, latecomer=True)
            names[number] = player.name
    return sheet.renamed(names)
