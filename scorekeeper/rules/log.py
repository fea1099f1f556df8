"""A game's entries in order. Nothing is removed from the log: an undo is one more entry."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple, Self
from uuid import UUID

from .course import run_on
from .entries import ChangeRules, Entry, Join, Undo
from .errors import ConflictError, InvalidError, RuleError, Spot
from .i18n import gettext as _
from .judge import judge
from .judge.rules import spelled_out
from .rewinding import WayBack, rewound, way_back
from .sheet import Sheet
from .start import blank_sheet
from .wording import entry_sentence


class Line(NamedTuple):
    """An entry in the log. One that changed nothing is kept only so that its id is known."""

    entry: Entry
    changed: bool


class _Step(NamedTuple):
    entry: Entry
    before: Sheet


class Log:
    """Takes entries and keeps `sheet` up to date.

    `Log(sheet)` carries on from a sheet, and can undo only what it is given from then on.
    `Log.resume` can undo some earlier entries too, and `Log.replay` knows the whole game.
    """

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self._seen: dict[UUID, Entry] = {}
        self._standing: list[_Step] = []
        self._known_steps = 0

    @classmethod
    def replay(cls, blank: Sheet, lines: Iterable[Line], latecomers: Iterable[str] = ()) -> Self:
        """Rebuild a game from stored lines. `latecomers` are today's names of those who joined."""
        log, lines, names = cls(blank), list(lines), iter(latecomers)
        log._seen = {line.entry.id: line.entry for line in lines}
        for entry in standing(lines):
            named = (
                replace(entry, name=next(names, entry.name)) if isinstance(entry, Join) else entry
            )
            log._standing.append(_Step(named, log.sheet))
            log.sheet = run_on(named.write(log.sheet), log.sheet)
        log._known_steps = len(log._standing)
        return log

    @classmethod
    def resume(
        cls, sheet: Sheet, latest: Sequence[tuple[Entry, WayBack]], others: Iterable[Entry] = ()
    ) -> Self:
        """Carry on from a sheet, knowing its `latest` standing entries and some `others` by id."""
        log = cls(sheet)
        log._seen = {entry.id: entry for entry in (*others, *(entry for entry, _way in latest))}
        for entry, way in reversed(latest):
            named = replace(entry, name=sheet.names[-1]) if isinstance(entry, Join) else entry
            sheet = rewound(sheet, way)
            log._standing.append(_Step(named, sheet))
        log._standing.reverse()
        log._known_steps = len(latest)
        return log

    @classmethod
    def behind(cls, sheet: Sheet, lines: Iterable[Line]) -> Self:
        """Rebuild the log that led to `sheet`."""
        blank = blank_sheet(sheet.first_rules, sheet.names[: sheet.starters], sheet.first_dealer)
        return cls.replay(blank, lines, sheet.names[sheet.starters :])

    def enter(self, entry: Entry) -> Line | None:
        """Judge an entry and return the line to store, or None if its id is known."""
        if entry.id in self._seen:
            return None
        try:
            line = self._undo(entry) if isinstance(entry, Undo) else self._write(entry)
        except RuleError as error:
            error.entry = entry.id
            raise
        self._seen[entry.id] = line.entry
        return line

    def ways_back(self) -> dict[UUID, WayBack]:
        """Return the way back from each standing entry that is new here, or was written again."""
        steps = self._standing[self._known_steps :]
        afters = [*(step.before for step in steps[1:]), self.sheet]
        pairs = zip(steps, afters, strict=False)
        return {step.entry.id: way_back(after, step.before) for step, after in pairs}

    def _write(self, entry: Entry) -> Line:
        if isinstance(entry, ChangeRules):
            entry = spelled_out(self.sheet, entry)
        before, self.sheet = self.sheet, judge(self.sheet, entry)
        if changed := self.sheet is not before:
            self._standing.append(_Step(entry, before))
        return Line(entry, changed)

    def _undo(self, undo: Undo) -> Line:
        wanted = self._named_by(undo)
        first = next((i for i, step in enumerate(self._standing) if step.entry.id in wanted), None)
        if first is None:
            return Line(undo, changed=False)
        # What was entered since has to hold without the undone entries, so it is judged again.
        sheet, kept, undone = self._standing[first].before, self._standing[:first], []
        for entry, before in self._standing[first:]:
            if entry.id in wanted:
                undone.append(entry.id)
                continue
            kept.append(_Step(entry, sheet))
            # Without an earlier joiner, a later one would silently get another seat number.
            if isinstance(entry, Join) and len(before.seats) != len(sheet.seats):
                raise self._rests_on(entry)
            try:
                written = judge(sheet, entry)
            except RuleError:
                raise self._rests_on(entry) from None
            # An entry that is now no news still stands, so it is written as a replay would.
            sheet = run_on(entry.write(sheet), sheet) if written is sheet else written
        self.sheet, self._standing = sheet, kept
        self._known_steps = min(self._known_steps, first)
        return Line(replace(undo, entries=tuple(undone)), changed=True)

    def _named_by(self, undo: Undo) -> set[UUID]:
        if undo.entries is None:
            return {step.entry.id for step in self._standing[-1:]}
        for target in undo.entries:
            if target not in self._seen:
                problem = _("This game has no entry %(id)s to undo.") % {"id": target}
                raise InvalidError(problem, field="entries")
            if isinstance(self._seen[target], Undo):
                raise InvalidError(_("An undo can't be undone. Enter it again."), field="entries")
        return set(undo.entries)

    def _rests_on(self, later: Entry) -> ConflictError:
        problem = _(
            "That can't be undone, as a later entry rests on it: %(entry)s. Correct it instead."
        )
        detail = problem % {
            "entry": entry_sentence(later, self.sheet.names, self.sheet.rules.suits)
        }
        return ConflictError(detail, Spot("entry"), str(later.id))


def standing(lines: Iterable[Line]) -> list[Entry]:
    """Return the entries that make the sheet: those that changed it and weren't undone."""
    entries = [line.entry for line in lines if line.changed]
    undone = {id_ for entry in entries if isinstance(entry, Undo) for id_ in entry.entries or ()}
    return [entry for entry in entries if not isinstance(entry, Undo) and entry.id not in undone]
