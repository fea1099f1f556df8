"""Parses an archive. A large one is taken a game at a time, as it has a line for each."""

import json
import re
from collections.abc import Sequence
from typing import Any

from scorekeeper.exchange.reading.limits import MEGABYTE

# The most that is parsed at once. Parsed, "[]" takes thirty times its size.
_MOST_BYTES, _MOST_CONTAINERS = 64 * MEGABYTE, 2_500_000
# A game spells its rules out, so none is as short as this.
_SHORTEST_GAME = 400
_LINE = re.compile(rb"\n([^\n]*)")


class TooMuchError(Exception):
    pass


class Games(Sequence[Any]):
    """Parses a game when it is asked for. One that can't be parsed is None."""

    def __init__(self, lines: list[memoryview]) -> None:
        self._lines = lines

    def __len__(self) -> int:
        return len(self._lines)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return Games(self._lines[index])
        line = bytes(self._lines[index]).rstrip(b",\r")
        return _loaded(line) if _fits(line) else None


def parse(data: bytes) -> object:
    """Return None for what isn't JSON."""
    if _fits(data):
        return _loaded(data)
    start, end = data.find(b'"games":[\n') + len(b'"games":['), data.rfind(b"\n]")
    if data[start : start + 1] != b"\n" or data.count(b"\n") > len(data) // _SHORTEST_GAME:
        raise TooMuchError
    if end < start:
        return None
    if not _fits(frame := data[:start] + data[end:]):
        raise TooMuchError
    if not isinstance(given := _loaded(frame), dict) or given.get("games") != []:
        return None
    view = memoryview(data)
    lines = [view[slice(*line.span(1))] for line in _LINE.finditer(data, start, end)]
    return given | {"games": Games(lines)}


def _fits(data: bytes) -> bool:
    return len(data) <= _MOST_BYTES and data.count(b"[") + data.count(b"{") <= _MOST_CONTAINERS


def _loaded(data: bytes) -> object:
    try:
        # With no hook to call, the parser would let no other thread run until it is done.
        return json.loads(data, object_hook=lambda found: found)
    except (ValueError, RecursionError):
        return None
