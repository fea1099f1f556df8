"""Gives each kind of request threads of its own, so that slow ones can't take those of a bid."""

import gc
import re
import sys
from typing import Any

from a2wsgi import WSGIMiddleware
from starlette.types import Receive, Scope, Send

from scorekeeper.exchange.uploads import upload_limit

from . import worker

THREADS = 8
_BID = re.compile(r"(/api/v1)?/games/[^/]+/(pad|tap|entries)/")
_EXPORT = re.compile(r"(/api/v1)?/(leagues/[^/]+/(export/[^/]+|archive)|accounts?/data)/")


class Lanes:
    """Exports take turns in one thread, and so do uploads. More at once would be no faster."""

    def __init__(self, django: Any) -> None:
        # A fixed pool of threads costs half the CPU of Django's own ASGI handler.
        threads = {"bids": THREADS, "exports": 1, "uploads": 1, "others": THREADS}
        self._lanes: dict[str, Any] = {
            lane: WSGIMiddleware(django, workers=count) for lane, count in threads.items()
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            _keep_pauses_short()
            worker.start()
        lane = lane_of(scope.get("method", ""), scope.get("path", ""))
        await self._lanes[lane](scope, receive, send)


def lane_of(method: str, path: str) -> str:
    if method == "POST" and _BID.fullmatch(path):
        return "bids"
    if method == "POST" and upload_limit(path):
        return "uploads"
    return "exports" if _EXPORT.fullmatch(path) else "others"


def _keep_pauses_short() -> None:
    # A bid gives up the interpreter at each query, and a busy thread then keeps it for this long.
    sys.setswitchinterval(0.0005)
    # Looking for garbage stops every thread. Skip what was loaded at start, and look less often.
    gc.freeze()
    gc.set_threshold(10_000)
