"""Making and revoking a game's links."""

from uuid import UUID

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from scorekeeper.rules.errors import TooLargeError

from .locking import locked, save_and_announce
from .models import Link

MOST_LINKS = 100


def make_link(*, game_id: UUID, role: str) -> Link:
    with locked(game_id) as game:
        if game.links.count() >= MOST_LINKS:
            problem = _("A game can have at most %(most)d links. Revoke one first.")
            raise TooLargeError(problem % {"most": MOST_LINKS})
        return game.links.create(role=role)


def revoke_link(*, game_id: UUID, link_id: UUID) -> None:
    with locked(game_id) as game:
        get_object_or_404(game.links, pk=link_id).delete()
        # Every process looks at a changed game again, and ends the streams that lost their link.
        save_and_announce(game)
