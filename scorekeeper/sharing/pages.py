"""Live pages that follow a whole league, for the packages above this one."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from uuid import UUID, uuid4

from django.http import HttpResponse

from scorekeeper.common.locking import writing

from .models import Redraw
from .tickets import Ticket


@dataclass(frozen=True)
class Drawn:
    """What a page now shows, and who may see it. Anyone else's stream ends."""

    html: str
    holders: Collection[object]


# Takes a league's id and the page's key. Returns None if the page is gone.
Draw = Callable[[UUID, str], Drawn | None]


def follow(draw: Draw, *, league_id: UUID, holder: object, key: str = "") -> HttpResponse:
    """Answer a view whose path ends in `events/`, once it has checked the holder's access.

    `draw` is a function at the top of its module. It runs with no request, once for each key and
    language, whenever one of the league's games has changed or `redraw` was called.
    """
    view = f"{draw.__module__}.{draw.__name__}"
    return Ticket("", str(holder), view, league_id=str(league_id), key=key).response()


def redraw(league_id: UUID) -> None:
    """Have every process draw a league's live pages again, once this transaction commits."""
    with writing(league_id):
        Redraw.objects.bulk_create(
            [Redraw(league_id=league_id, stamp=uuid4())],
            update_conflicts=True,
            update_fields=["stamp"],
            unique_fields=["league"],
        )
