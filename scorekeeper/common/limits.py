"""How much one account can make, so that none can fill the site. docs/hosting.md lists these.

A limit only refuses one more. Whatever is stored already, or is restored, stays usable.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from scorekeeper.rules.errors import TooLargeError

from .models import Tally

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class LimitError(TooLargeError):
    pass


@dataclass
class Limit:
    most: int
    advice: "StrOrPromise"

    def check(self, stored: int, more: int = 1) -> None:
        if more and stored + more > self.most:
            raise LimitError(self.advice % {"most": self.most})


LEAGUES = Limit(
    200, _("An account can own at most %(most)d leagues. Delete one, or hand one over, first.")
)
GAMES_A_DAY = Limit(
    5000,
    _("At most %(most)d games a day can begin in one owner's leagues. Try again tomorrow."),
)
PLAYERS = Limit(
    5000, _("A league can have at most %(most)d players. Merge or delete some, or start another.")
)
SEASONS = Limit(1000, _("A league can have at most %(most)d seasons. Delete one first."))
TOKENS = Limit(200, _("An account can have at most %(most)d tokens. Revoke one first."))
# Invites need none: the database lets a league have one for each role.


def count_games(account_id: int, games: int = 1) -> None:
    """Call this in the transaction that stores them. To delete or backdate one frees no room."""
    today = timezone.now().date()
    tallies = Tally.objects.select_for_update()
    tally, _new = tallies.get_or_create(account_id=account_id, defaults={"day": today})
    earlier = tally.games if tally.day == today else 0
    GAMES_A_DAY.check(earlier, games)
    tally.day, tally.games = today, earlier + games
    tally.save()


class Middleware:
    """Gives any page that meets a limit the same answer."""

    def __init__(self, respond: Callable[[HttpRequest], HttpResponse]) -> None:
        self._respond = respond

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self._respond(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, LimitError):
            return render(request, "413.html", {"advice": error.detail}, status=413)
        return None
