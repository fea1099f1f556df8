"""An ordinary view checks access, then hands the stream to `streams` with a ticket."""

import json
from dataclasses import asdict, dataclass, field
from typing import Self

from django.conf import settings
from django.http import HttpResponse
from django.utils.translation import get_language

HEADER = "X-Stream-Ticket"


@dataclass(frozen=True)
class Ticket:
    """`holder` is the link or user whose access keeps the stream open. `view` is its content."""

    game_id: str
    holder: str
    view: str
    language: str = field(default_factory=lambda: get_language() or settings.LANGUAGE_CODE)
    # In place of a game, for a page that follows a league: see `pages`.
    league_id: str = ""
    key: str = ""
    # Whether an event may come as a patch of the one before: see `patches`.
    patches: bool = False

    def response(self) -> HttpResponse:
        return HttpResponse(
            content_type="text/event-stream", headers={HEADER: json.dumps(asdict(self))}
        )

    @classmethod
    def read(cls, header: bytes) -> Self:
        return cls(**json.loads(header))
