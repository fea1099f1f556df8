"""The layers between the server and Django."""

import json
from io import BytesIO
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.utils import translation
from django.utils.translation import gettext as _
from servestatic import ServeStaticASGI
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from scorekeeper.exchange.uploads import TOO_LARGE, sealed_limit, upload_limit
from scorekeeper.sharing.streams import Streams

from .lanes import THREADS as THREADS
from .lanes import Lanes


def build_application(django: Any) -> ASGIApp:
    dynamic = Streams(WholeBody(Lanes(django), settings.DATA_UPLOAD_MAX_MEMORY_SIZE))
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
        # An upload waits on disk, since nobody has checked yet who sends it.
        with SpooledTemporaryFile(self.limit) as body:
            return await self._pass_on(scope, receive, send, body)

    async def _pass_on(self, scope: Scope, receive: Receive, send: Send, body: IO[bytes]) -> None:
        upload = upload_limit(scope["path"]) if scope["method"] == "POST" else None
        limit, size, more = upload or self.limit, 0, True
        while more:
            message = await receive()
            if message["type"] == "http.disconnect":
                return None
            size += body.write(message.get("body", b""))
            more = message.get("more_body", False)
            if size > limit and upload:
                limit = max(limit, sealed_limit(body))
            if size > limit and upload and not scope["path"].startswith("/api/"):
                return await self._back_to_the_form(scope, send)
            if size > limit:
                return await self._refuse(scope, send, limit)
        body.seek(0)
        unread = True

        async def replay() -> Message:
            nonlocal unread
            if not unread:
                return await receive()
            part = body.read(self.limit)
            unread = body.tell() < size
            return {"type": "http.request", "body": part, "more_body": unread}

        # Django reads as much as Content-Length says, and a chunked request has none.
        headers = [header for header in scope["headers"] if header[0] != b"content-length"]
        headers.append((b"content-length", str(size).encode()))
        return await self.app({**scope, "headers": headers}, replay, send)

    async def _back_to_the_form(self, scope: Scope, send: Send) -> None:
        headers = [(b"location", f"{scope['path']}?{TOO_LARGE}".encode())]
        await send({"type": "http.response.start", "status": 303, "headers": headers})
        await send({"type": "http.response.body"})

    async def _refuse(self, scope: Scope, send: Send, limit: int) -> None:
        bare = ASGIRequest({"method": "GET", "path": "/", "headers": scope["headers"]}, BytesIO())
        with translation.override(translation.get_language_from_request(bare)):
            problem = _("A request can be at most %(size)d kB. Send less at once.")
        detail = problem % {"size": limit // 1024}
        body = json.dumps({"code": "too-large", "detail": detail}).encode()
        headers = [(b"content-type", b"application/json")]
        await send({"type": "http.response.start", "status": 413, "headers": headers})
        await send({"type": "http.response.body", "body": body})
