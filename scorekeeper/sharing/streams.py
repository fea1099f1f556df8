"""Serves event streams beside Django, so that an open one holds no thread and no connection."""

from collections import Counter
from dataclasses import replace

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _
from sse_starlette import EventSourceResponse, ServerSentEvent
from starlette.datastructures import Headers, QueryParams
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from .compressing import Gzipping
from .hub import Hub
from .tickets import HEADER, Ticket

_HEADER = HEADER.lower().encode()
_PASSED_ON = {b"x-robots-tag", b"referrer-policy", b"x-content-type-options"}
# Twice within the minute after which proxies, and our pages, give a silent stream up.
_PING_SECONDS = 25


class Streams:
    """Turns a response that carries a ticket into a stream, and passes any other on."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self.hub = Hub()
        self._open: Counter[str] = Counter()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or not scope["path"].endswith("/events/"):
            return await self.app(scope, receive, send)
        ticketed: dict[bytes, bytes] = {}

        async def watch_for_ticket(message: Message) -> None:
            if _HEADER in (headers := dict(message.get("headers", ()))):
                ticketed.update(headers)
            if not ticketed:
                await send(message)

        await self.app(scope, receive, watch_for_ticket)
        if ticketed:
            await self._stream(ticketed, scope, receive, send)
        return None

    async def _stream(
        self, given: dict[bytes, bytes], scope: Scope, receive: Receive, send: Send
    ) -> None:
        address, ticket = (scope.get("client") or [""])[0], Ticket.read(given[_HEADER])
        if self._open[address] >= settings.STREAMS_AN_ADDRESS:
            with translation.override(ticket.language):
                detail = _("Too many live pages are open from this address. Close some.")
            return await JSONResponse({"code": "too-fast", "detail": detail}, 429)(
                scope, receive, send
            )
        headers = {k.decode(): v.decode() for k, v in given.items() if k in _PASSED_ON}
        if "patches" in QueryParams(scope["query_string"]):
            events = self.hub.listen(replace(ticket, patches=True))
            stream = EventSourceResponse(
                events, headers=headers, sep="\n", ping=_PING_SECONDS, ping_message_factory=_ping
            )
            if "gzip" in Headers(scope=scope).get("accept-encoding", ""):
                send = Gzipping(send)
        else:
            stream = EventSourceResponse(self.hub.listen(ticket), headers=headers, sep="\n")
        self._open[address] += 1
        try:
            return await stream(scope, receive, send)
        finally:
            self._open[address] -= 1
            if not self._open[address]:
                del self._open[address]


def _ping() -> ServerSentEvent:
    """A page can't see the usual ping, which is a comment. With this one it needn't reconnect."""
    return ServerSentEvent(".", event="ping", sep="\n")
