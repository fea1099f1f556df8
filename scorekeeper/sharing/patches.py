"""Tells a text by how it differs from the one before. static/lib/live.js is the other end."""

import json
import re
from bisect import bisect_left

# To name a shorter stretch would take as much room as to repeat it.
_SHORTEST = 12
# What changes in a page is a tag's text or an attribute's value, so no match is sought inside one.
_VALUE = re.compile(r'[^<>"\\]+|.', re.DOTALL)


def patch(old: str, new: str) -> str:
    """Return `new` as a JSON list of texts, and of stretches of `old` by their start and length.

    >>> patch("<li>Alice bids <b>1</b> of 7 cards", "<li>Alice bids <b>2</b> of 7 cards")
    '[[0,18],"2",[19,15]]'
    """
    parts: list[str | tuple[int, int]] = []
    told = at = 0
    while value := _VALUE.match(new, at):
        start, length = _longest_match(old, new, at)
        if length:
            parts += [new[told:at], (start, length)]
            told = at = at + length
        else:
            at = value.end()
    parts.append(new[told:])
    return json.dumps([part for part in parts if part], separators=(",", ":"))


def _longest_match(old: str, new: str, at: int) -> tuple[int, int]:
    """Find as much of `new[at:]` in `old` as can be. `str.find` searches in C, unlike difflib."""
    start, length, wanted = 0, 0, _SHORTEST

    def is_too_long(size: int) -> bool:
        return not old.startswith(new[at : at + size], start)

    while at + wanted <= len(new) and (found := old.find(new[at : at + wanted], start)) >= 0:
        start = found
        wanted = bisect_left(range(len(new) - at + 1), True, wanted, key=is_too_long)
        length = wanted - 1
    return start, length
