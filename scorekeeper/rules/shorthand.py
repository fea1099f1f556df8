"""What single house rules say of a hand, as its properties. The engine has no need of them."""

from typing import TYPE_CHECKING, cast

from .house.hook import Hook
from .house.zero_limit import ZeroLimit

if TYPE_CHECKING:
    from .hand import Hand


class Shorthand:
    @property
    def _hand(self) -> "Hand":
        return cast("Hand", self)

    @property
    def blindness(self) -> str | None:
        return self._hand.rules.blindness(self._hand.number)

    @property
    def on_forehead(self) -> bool:
        return self._hand.rules.forehead and self._hand.cards == 1 and not self.blindness

    @property
    def hooked(self) -> bool:
        return Hook(self._hand.rules).holds_in(self._hand)

    @property
    def hook_bid(self) -> int | None:
        return Hook(self._hand.rules).denied(self._hand)

    @property
    def breaks_hook(self) -> bool:
        return Hook(self._hand.rules).is_broken(self._hand)

    @property
    def over_zero_limit(self) -> set[int]:
        return set(ZeroLimit(self._hand.rules).over(self._hand))

    def extra_points(self, seat: int) -> int:
        """Return what is added to a seat's bid, apart from a streak."""
        return self._hand.added(seat) - self._hand.streaks.get(seat, 0)

    def play_points(self, seat: int) -> int:
        """Return what a seat's play scores, apart from a streak."""
        return self._hand.scores(seat) - self._hand.streaks.get(seat, 0)
