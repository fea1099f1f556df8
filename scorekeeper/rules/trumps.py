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
    "black": gettext_noop("Black"),
}
TRUMPS = SUITS | COLOURS

_PIPS = {"hearts": "♥", "diamonds": "♦", "clubs": "♣", "spades": "♠"}


# Each pack has its own pictures for the same four suits. Those that have no sign get two letters.
_BELLS = (gettext_noop("Bells"), gettext_noop("Be"))
_ACORNS = (gettext_noop("Acorns"), gettext_noop("Ac"))
PATTERNS: dict[str, dict[str, tuple[str, str]]] = {
    "french": {},
    "german": {
        "diamonds": _BELLS,
        "clubs": _ACORNS,
        "spades": (gettext_noop("Leaves"), gettext_noop("Le")),
    },
    "swiss": {
        "hearts": (gettext_noop("Roses"), gettext_noop("Ro")),
        "diamonds": _BELLS,
        "clubs": _ACORNS,
        "spades": (gettext_noop("Shields"), gettext_noop("Sh")),
    },
}
Suits = str | tuple[str, ...]


def trump_name(trump: str, suits: Suits = "french") -> str:
    """Return what a table with these suits calls a trump.

    >>> trump_name("clubs", "swiss")
    'Acorns'
    """
    own = _pattern(suits).get(trump)
    return _(own[0] if own else TRUMPS[trump])


def trump_symbol(trump: str, suits: Suits = "french") -> str:
    """Return a suit's pip, or the first letters of a colour."""
    if trump == NO_TRUMPS:
        # Translators: short for "no trumps"
        return _("NT")
    if trump == "black":
        # Translators: short for "black", and unlike the first two letters of any other colour
        return _("Bk")
    if own := _pattern(suits).get(trump):
        return _(own[1])
    return _PIPS.get(trump) or trump_name(trump)[:2]


def _pattern(suits: Suits) -> dict[str, tuple[str, str]]:
    return PATTERNS[suits] if isinstance(suits, str) else {}
