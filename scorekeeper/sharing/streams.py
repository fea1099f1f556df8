"""Serves event streams beside Django, so that an open one holds no thread and no connection."""

from sse_starlette import EventSourceResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from .hub import Hub
from .tickets import HEADER, Ticket

_HEADER = HEADER.lower().encode()
_PASSED_ON = {b"x-robots-tag", b"referrer-policy", b"x-content-type-options"}


class Streams:
    """Turns a response that carries a ticket into a stream, and passes any other on."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self.hub = Hub()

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
            headers = {k.decode(): v.decode() for k, v in ticketed.items() if k in _PASSED_ON}
            events = self.hub.listen(Ticket.read(ticketed[_HEADER]))
            await EventSourceResponse(events, headers=headers, sep="\n")(scope, receive, send)
        return None
