"""Checks the shape of an archive, which anyone may have written. `record` judges its entries."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime
from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _

from scorekeeper.exchange.importing.corrections import Corrections
from scorekeeper.exchange.importing.memory import MOST_SHEETS
from scorekeeper.exchange.jobs import MOST_GAMES
from scorekeeper.exchange.reading.limits import MEGABYTE
from scorekeeper.exchange.uploads import MOST_ARCHIVE_BYTES, MOST_ARCHIVED
from scorekeeper.games.models import ResultsMode
from scorekeeper.games.write import MOST_ENTRIES, Origin
from scorekeeper.leagues.lifecycle import read_settings, read_title
from scorekeeper.leagues.models import LONGEST_TITLE
from scorekeeper.rules import values
from scorekeeper.rules.entries import Entry, Join
from scorekeeper.rules.entry_json import read_entry
from scorekeeper.rules.errors import InvalidError, TooLargeError
from scorekeeper.rules.log import Line, standing
from scorekeeper.rules.names import check_distinct, read_name
from scorekeeper.rules.presets import MOST_PLAYERS
from scorekeeper.rules.sheet import Sheet
from scorekeeper.rules.start import new_sheet

from . import FORMAT, VERSION
from .parsing import Games, TooMuchError, parse
from .sealing import is_ours

MOST_NAMES, MOST_SEASONS = MOST_ARCHIVED["players"], MOST_ARCHIVED["seasons"]
_LONGEST_AUTHOR = 60
_LONGEST_LOG = MOST_ENTRIES + 1  # the last one ends a full game
_PARTS = ("format", "version", "league", "seasons", "players", "games", "nicknames", "sheets")
_GAME = (
    *("name", "played_on", "began_at", "rules", "players", "latecomers", "first_dealer"),
    *("results_mode", "counts_if_ended", "shows_chances", "entries"),
)


@dataclass(frozen=True)
class Archive:
    """`games` and `nights` are as they came: each is checked when its turn comes."""

    settings: dict[str, Any]
    seasons: list[dict[str, Any]]
    players: list[dict[str, Any]]
    games: Sequence[object]
    nicknames: dict[str, str] = field(default_factory=dict)
    sheets: list[dict[str, Any]] = field(default_factory=list)
    nights: Sequence[object] = field(default_factory=list)


@dataclass(frozen=True)
class ArchivedGame:
    sheet: Sheet
    name: str
    played_on: date
    began_at: datetime
    results_mode: str
    counts_if_ended: bool
    entries: list[Entry]
    origins: dict[UUID, Origin]
    shows_chances: bool = True


def too_large() -> TooLargeError:
    problem = _("An archive can be at most %(most)d MB. To move more, copy a backup of the site.")
    return TooLargeError(problem % {"most": MOST_ARCHIVE_BYTES // MEGABYTE})


def read_archive(data: bytes) -> Archive:
    ours = is_ours(data)
    if len(data) > MOST_ARCHIVE_BYTES and not ours:
        raise too_large()
    try:
        given = parse(data)
    except TooMuchError:
        problem = _("This file holds too much to read at once. Send it just as it was exported.")
        raise TooLargeError(problem) from None
    if not isinstance(given, dict) or given.get("format") != FORMAT:
        problem = _(
            "This isn't a whole archive. Choose the .json file from a league's Export page."
        )
        raise InvalidError(problem)
    if values.whole(given.get("version"), "version", 1) > VERSION:
        raise InvalidError(_("This archive is from a newer Scorekeeper. Update this site first."))
    given.pop("seal", None)
    values.record(given, "archive", (*_PARTS, "nights"))
    settings = read_settings(given.get("league"))
    read_title(settings.get("name", ""), "name")
    if given["league"].get("house_rules") == {}:
        del settings["house_rules"]
    players = [_player(p) for p in _listed(given, "players", ours=ours)]
    check_distinct((player["name"] for player in players), "players")
    seasons = [_season(s) for s in _listed(given, "seasons", ours=ours)]
    games = _listed(given, "games", ours=ours)
    nicknames = dict(Corrections.from_json({"players": given.get("nicknames")}).players)
    sheets = [_sheet(s) for s in values.items(given.get("sheets", []), "sheets", 0, MOST_SHEETS)]
    nights = _listed({"nights": [], **given}, "nights", ours=ours)
    return Archive(settings, seasons, players, games, nicknames, sheets, nights)


def read_game(value: object) -> ArchivedGame:
    given = values.record(value, "game", _GAME)
    lines = [_line(line) for line in values.items(given.get("entries"), "entries", 0, _LONGEST_LOG)]
    origins = {entry.id: origin for entry, origin in lines}
    if len(origins) < len(lines):
        raise values.refuse("entries", _("Two entries have the same id."))
    latecomers = values.items(given.get("latecomers"), "latecomers", 0, MOST_PLAYERS)
    return ArchivedGame(
        sheet=new_sheet(given.get("players"), given.get("rules"), given.get("first_dealer")),
        name=values.text(given.get("name"), "name", LONGEST_TITLE),
        played_on=values.day(given.get("played_on"), "played_on"),
        began_at=_moment(given.get("began_at"), "began_at"),
        results_mode=values.one_of(given.get("results_mode"), "results_mode", ResultsMode.values),
        counts_if_ended=values.flag(given.get("counts_if_ended"), "counts_if_ended"),
        entries=_as_named_today(lines, [read_name(name, "latecomers") for name in latecomers]),
        origins=origins,
        shows_chances=values.flag(given.get("shows_chances", True), "shows_chances"),
    )


def _listed(given: dict[str, Any], part: str, *, ours: bool) -> Sequence[object]:
    found = given.get(part)
    if not isinstance(found, list | Games):
        raise values.refuse(part, _("Give a list."))
    if len(found) > MOST_ARCHIVED[part] and not ours:
        problem = _(
            "An archive can hold at most %(games)d games, %(nights)d nights, %(players)d players "
            "and %(seasons)d seasons. To move more, copy a backup of the site."
        )
        raise TooLargeError(problem % MOST_ARCHIVED)
    return found


def _as_named_today(lines: list[tuple[Entry, Origin]], latecomers: list[str]) -> list[Entry]:
    """Players may have been renamed since they joined, even to one another's names."""
    stand = standing(Line(entry, origin.changed) for entry, origin in lines)
    joins = [entry.id for entry in stand if isinstance(entry, Join)]
    if len(joins) != len(latecomers):
        raise values.refuse("latecomers", _("Name each player who joined."))
    names = dict(zip(joins, latecomers, strict=True))
    return [
        replace(entry, name=names.get(entry.id, entry.id.hex)) if isinstance(entry, Join) else entry
        for entry, _origin in lines
    ]


def _line(value: object) -> tuple[Entry, Origin]:
    given = values.record(value, "entries", ("data", "by", "at", "gesture", "changed"))
    entry = read_entry(given.get("data"))
    return entry, Origin(
        by=_author(given.get("by")),
        at=_moment(given.get("at"), "at"),
        gesture=values.uuid(given["gesture"], "gesture") if "gesture" in given else entry.id,
        changed=values.flag(given.get("changed", True), "changed"),
        name=entry.name if isinstance(entry, Join) else None,
    )


def _author(value: object) -> str:
    # An account's name is checked less strictly than this, and mustn't stop a restore.
    if isinstance(value, str):
        value = "".join(filter(str.isprintable, value[:_LONGEST_AUTHOR]))
    return values.text(value, "by", _LONGEST_AUTHOR)


def _moment(value: object, field: str) -> datetime:
    try:
        moment = datetime.fromisoformat(value if isinstance(value, str) else "")
    except ValueError:
        moment = None
    if moment is None or moment.tzinfo is None or not 1900 <= moment.year < 3000:
        raise values.refuse(field, _("Give a time such as 2026-12-03T20:15:00+00:00."))
    return moment.astimezone(UTC)


def _player(value: object) -> dict[str, Any]:
    given = values.record(value, "players", ("name", "guest", "retired"))
    flags = {flag: values.flag(given.get(flag), flag) for flag in ("guest", "retired")}
    return {"name": read_name(given.get("name"), "name"), **flags}


def _sheet(value: object) -> dict[str, Any]:
    given = values.record(value, "sheets", ("headings", "left_out", "corrections"))
    corrections = values.record(
        given.get("corrections"), "corrections", ("choices", "totals", "lowest_wins")
    )
    choices = Corrections.from_json(corrections).choices.to_json()
    lists = {
        key: values.items(given.get(key), key, 0, MOST_GAMES) for key in ("headings", "left_out")
    }
    texts = {key: [values.text(one, key, 999) for one in some] for key, some in lists.items()}
    return {**texts, "corrections": corrections | {"choices": choices}}


def _season(value: object) -> dict[str, Any]:
    given = values.record(value, "seasons", ("name", "starts", "ends"))
    days = {field: values.day(given.get(field), field) for field in ("starts", "ends")}
    return {"name": read_title(given.get("name"), "name"), **days}
