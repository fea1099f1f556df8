"""What can be trumps, and what each is called."""

from .i18n import gettext as _
from .i18n import gettext_noop

NO_TRUMPS = "none"
TRUMP_RULES = ("turned", "called", NO_TRUMPS)

SUITS = {
    "hearts": gettext_noop("Hearts"),
    "diamonds": gettext_noop("Diamonds"),
    "clubs": gettext_noop("Clubs"),
    "spades": gettext_noop("Spades"),
    NO_TRUMPS: gettext_noop("No trumps"),
}
COLOURS = {
    "red": gettext_noop("Red"),
    "blue": gettext_noop("Blue"),
    "green": gettext_noop("Green"),
    "yellow": gettext_noop("Yellow"),
    "orange": gettext_noop("Orange"),
    "purple": gettext_noop("Purple"),
}
TRUMPS = SUITS | COLOURS

_PIPS = {"hearts": "♥", "diamonds": "♦", "clubs": "♣", "spades": "♠"}


def trump_name(trump: str) -> str:
    return _(TRUMPS[trump])


def trump_symbol(trump: str) -> str:
    """Return a suit's pip, or the first letter of a colour."""
    if trump == NO_TRUMPS:
        # Translators: short for "no trumps"
        return _("NT")
    return _PIPS.get(trump) or trump_name(trump)[0]
