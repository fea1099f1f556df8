"""The layers between the server and Django."""

import json
from typing import Any

from a2wsgi import WSGIMiddleware
from django.conf import settings
from servestatic import ServeStaticASGI
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from scorekeeper.sharing.streams import Streams

THREADS = 8


def build_application(django: Any) -> ASGIApp:
    # A fixed pool of threads costs half the CPU of Django's own ASGI handler.
    threaded: Any = WSGIMiddleware(django, workers=THREADS)
    dynamic = Streams(WholeBody(threaded, settings.DATA_UPLOAD_MAX_MEMORY_SIZE))
    site: ASGIApp = ServeStaticASGI(dynamic, root=settings.STATIC_ROOT, prefix=settings.STATIC_URL)
    return site


class WholeBody:
    """Reads a request's body before Django sees it, so that a stalled phone holds no thread."""

    def __init__(self, app: ASGIApp, limit: int) -> None:
        self.app = app
        self.limit = limit

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        body, more = bytearray(), True
        while more:
            message = await receive()
            if message["type"] == "http.disconnect":
                return None
            body += message.get("body", b"")
            more = message.get("more_body", False)
            if len(body) > self.limit:
                return await self._refuse(send)
        unread = [{"type": "http.request", "body": bytes(body)}]

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        # Django reads as much as Content-Length says, and a chunked request has none.
        headers = [header for header in scope["headers"] if header[0] != b"content-length"]
        headers.append((b"content-length", str(len(body)).encode()))
        return await self.app({**scope, "headers": headers}, replay, send)

    async def _refuse(self, send: Send) -> None:
        detail = f"A request can be at most {self.limit // 1024} kB. Send less at once."
        body = json.dumps({"code": "too-large", "detail": detail}).encode()
        headers = [(b"content-type", b"application/json")]
        await send({"type": "http.response.start", "status": 413, "headers": headers})
        await send({"type": "http.response.body", "body": body})
