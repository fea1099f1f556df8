"""The routes that take a file, and how large it may be."""

import re

from .reading.limits import MEGABYTE, MOST_BYTES

MOST_ARCHIVE_BYTES = 64 * MEGABYTE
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
