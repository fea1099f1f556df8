"""Entries as JSON: the form in which they arrive and in which they are stored."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import MISSING, fields
from typing import Any
from uuid import UUID

from . import entries, values
from .errors import InvalidError, TooLargeError
from .hand import MISSED, Result
from .house_rules import LONGEST_EXTRA_NAME
from .i18n import gettext as _
from .limits import MOST_PLAYERS
from .names import read_name
from .settings import SETTINGS
from .trumps import TRUMPS

MOST_AT_ONCE = 2000
LONGEST_NOTE = 100

Reader = Callable[[object, str], object]


def _result(value: object, field: str) -> Result:
    if value == MISSED:
        return MISSED
    if isinstance(value, str):
        raise values.refuse(field, _('Give a whole number or "missed".'))
    return values.whole(value, field)


def _by_seat(read: Reader) -> Reader:
    return lambda value, field: tuple(
        None if item is None else read(item, field)
        for item in values.items(value, field, 1, MOST_PLAYERS)
    )


def _seats(value: object, field: str) -> tuple[int, ...]:
    given = values.items(value, field, 0, MOST_PLAYERS)
    return tuple(sorted({values.whole(seat, field) for seat in given}))


def _totals(value: object, field: str) -> tuple[int, ...]:
    return tuple(values.whole(item, field) for item in values.items(value, field, 1, MOST_PLAYERS))


def _ids(value: object, field: str) -> tuple[UUID, ...]:
    return tuple(values.uuid(item, field) for item in values.items(value, field, 1, MOST_AT_ONCE))


def _settings(value: object, field: str) -> dict[str, Any]:
    """Their values can be read only for a table, so the judge does that."""
    return values.record(value, field, ("preset", *SETTINGS))


# A field that isn't named here is a whole number.
_READERS: Mapping[str, Reader] = {"id": values.uuid, "correct": values.flag, "force": values.flag}
_KINDS: Mapping[type[entries.Entry], Mapping[str, Reader]] = {
    entries.Bid: {},
    entries.Tricks: {"value": _result},
    entries.WholeHand: {
        "bids": _by_seat(values.whole),
        "tricks": _by_seat(_result),
        "old_bids": _by_seat(values.whole),
        "old_tricks": _by_seat(_result),
    },
    entries.Trick: {},
    entries.Trump: {"value": lambda value, field: values.one_of(value, field, TRUMPS)},
    entries.CountExtra: {"name": lambda name, field: values.text(name, field, LONGEST_EXTRA_NAME)},
    entries.Sabotage: {},
    entries.Double: {"value": values.flag},
    entries.Adjust: {"note": lambda value, field: values.text(value, field, LONGEST_NOTE)},
    entries.Deal: {"out": _seats},
    entries.Join: {"name": read_name},
    entries.Leave: {},
    entries.Return: {},
    entries.ChangeRules: {"changes": _settings, "spelled": _settings},
    entries.PaperResult: {"totals": _totals},
    entries.Undo: {"entries": _ids},
    entries.End: {},
}
KINDS = {kind.kind: kind for kind in _KINDS}


def read_entries(given: object) -> list[entries.Entry]:
    """Read one entry or a list of them."""
    listed = given if isinstance(given, list) else [given]
    if len(listed) > MOST_AT_ONCE:
        raise TooLargeError(_("Send at most %(most)d entries at once.") % {"most": MOST_AT_ONCE})
    return [read_entry(item) for item in listed]


def read_entry(given: object) -> entries.Entry:
    """Check an entry's shape. Whether the game allows it is for `judge` to say."""
    if not isinstance(given, dict):
        raise InvalidError(_("An entry is an object with an id and a kind."))
    try:
        return _read(given)
    except InvalidError as error:
        with suppress(InvalidError):
            error.entry = values.uuid(given.get("id"), "id")
        raise


def _read(given: dict[str, object]) -> entries.Entry:
    kind = KINDS[values.one_of(given.get("kind"), "kind", KINDS)]
    readers = {**_READERS, **_KINDS[kind]}
    values.record(given, "entry", ["kind", *(field.name for field in fields(kind))])
    found: dict[str, Any] = {}
    for field in fields(kind):
        if (value := given.get(field.name)) is not None:
            found[field.name] = readers.get(field.name, values.whole)(value, field.name)
        elif field.default is MISSING:
            raise values.refuse(field.name, _("This is required."))
    return kind(**found)


def entry_from_json(stored: Mapping[str, Any]) -> entries.Entry:
    """Trust what `entry_to_json` gave: a stored game must open even if the checks get stricter."""
    given: dict[str, Any] = {
        name: tuple(v) if isinstance(v, list) else v for name, v in stored.items()
    }
    given["id"] = UUID(given["id"])
    if "entries" in given:
        given["entries"] = tuple(map(UUID, given["entries"]))
    return KINDS[given.pop("kind")](**given)


def entry_to_json(entry: entries.Entry) -> dict[str, Any]:
    given = (field.name for field in fields(entry) if getattr(entry, field.name) != field.default)
    return {"kind": entry.kind} | {name: _plain(getattr(entry, name)) for name in given}


def _plain(value: object) -> object:
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    return str(value) if isinstance(value, UUID) else value
