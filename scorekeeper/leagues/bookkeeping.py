"""The steps that keep the standings true, for the packages below `standings` to call.

Imports run one way, so `standings` hands its ledger in at start-up. Each step runs inside the
transaction of the change that needs it, and its failure undoes that change.
"""

from collections.abc import Collection, Mapping
from typing import Any, Protocol
from uuid import UUID

from .models import Player


class Ledger(Protocol):
    def file_game(self, game: Any, *, deleted: bool = False) -> None:
        """A `Game` that is over, or was until now, has changed or is about to be deleted."""

    def mark_stale(self, league_id: UUID) -> None:
        """A league adds its games up in another way."""

    def merge_results(self, gone: Player, kept: Player) -> None:
        """One player's games have gone to another."""


class Nights(Protocol):
    """What `games` needs of `nights`, which hands itself in likewise."""

    def note_finish(self, game: Any) -> None:
        """A `Game` that is over, or was until now, has changed."""

    def seated_elsewhere(self, game: Any) -> Mapping[UUID, int]:
        """Return the table of each player, by id, who has another in this `Game`'s round."""

    def check_may_join(self, game: Any, player: Player) -> None:
        """Refuse a latecomer to a `Game` who has another table in the same round."""

    def table_link(self, game_id: UUID, table_links: Collection[str]) -> Any:
        """Return the `Link` by which one of these tables may score this game, or None."""


# Unset until start-up, so that a site without standings fails instead of skipping a step.
ledger: Ledger
nights: Nights


def install(given: Ledger) -> None:
    global ledger  # noqa: PLW0603
    ledger = given
