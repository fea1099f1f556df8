"""The routes that take a file, and how large it may be."""

import re
from typing import IO

from .archive.sealing import sealed_size
from .reading.limits import MEGABYTE, MOST_BYTES

# The most that an archive from anyone may hold. See `archive.sealing` for the site's own.
MOST_ARCHIVE_BYTES = 256 * MEGABYTE
MOST_ARCHIVED = {"players": 20_000, "seasons": 5_000, "games": 100_000, "nights": 10_000}
# In the query of a form that the server sends a browser back to.
TOO_LARGE = "too-large"

_ROOM_FOR_THE_FORM = 64 * 1024
_ROUTES = {
    re.compile(r"(/api/v1)?/leagues/[0-9a-f-]{36}/imports/"): MOST_BYTES,
    re.compile(r"(/api/v1)?/restores/"): MOST_ARCHIVE_BYTES,
}


def upload_limit(path: str) -> int | None:
    for route, most in _ROUTES.items():
        if route.fullmatch(path):
            return most + _ROOM_FOR_THE_FORM
    return None


def sealed_limit(body: IO[bytes]) -> int:
    """Return how large an upload that begins like this may be, if it is the site's own archive."""
    end = body.tell()
    body.seek(0)
    start = body.read(_ROOM_FOR_THE_FORM)
    body.seek(end)
    return sealed_size(start) + _ROOM_FOR_THE_FORM


def read_upload(file: IO[bytes]) -> bytes:
    """Read no more than it takes to tell that a file is too large."""
    start = file.read(_ROOM_FOR_THE_FORM)
    return start + file.read(max(MOST_ARCHIVE_BYTES, sealed_size(start)))
