"""Players' names: kept as typed, compared as people read them, shortened so that they differ."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from . import values
from .errors import InvalidError
from .i18n import gettext as _

LONGEST_NAME = 40

# Room is counted in ordinary small letters. These are what a phone of 360 px has.
_SHEET_ROOM, _CELL_ROOM, _STACKED_CELL_ROOM, _ROW_ROOM = 40, 8.5, 5.2, 14
_WIDTHS = {
    letter: width
    for letters, width in {"ijlI.,'’ ": 0.5, "frt-": 0.7, "mwM…": 1.6, "W": 1.8}.items()
    for letter in letters
}
_JOINER = "\u200d"
_SKIN_TONES = "\U0001f3fb\U0001f3fc\U0001f3fd\U0001f3fe\U0001f3ff"


def name_key(name: str) -> str:
    """Return what two spellings of one name have in common.

    >>> name_key("Sam") == name_key("sam ")
    True
    """
    visible = "".join(letter for letter in name if unicodedata.category(letter) != "Cf")
    return " ".join(unicodedata.normalize("NFKC", visible).casefold().split())


def read_name(value: object, field: str) -> str:
    name = values.text(value, field, LONGEST_NAME)
    if not name_key(name):
        raise InvalidError(_("Every player needs a name."), field=field)
    return name


def check_distinct(names: Iterable[str], field: str) -> None:
    seen: dict[str, str] = {}
    for name in names:
        if (key := name_key(name)) in seen:
            problem = _("Two players are called %(name)s. Add an initial to tell them apart.")
            raise InvalidError(problem % {"name": seen[key]}, field=field)
        seen[key] = name


def short_names(names: Sequence[str], room: float, lines: int = 1) -> list[str]:
    """Fit each name into `lines` lines of `room` letters, so that none can be taken for another.

    >>> short_names(["Christopher B", "Christopher M", "Anna Schmidt", "Ben"], 9)
    ['Christ… B', 'Christ… M', 'Anna S', 'Ben']
    """
    return list(_shortened(tuple(names), room, lines))


def column_names(names: Sequence[str]) -> list[str]:
    """Shorten names to head the sheet. Short ones leave their spare room to the long ones."""
    cell = _CELL_ROOM if len(names) <= 4 else _STACKED_CELL_ROOM
    wanted = [max(map(_width, name.split()), default=0) for name in names]

    def needed(room: int) -> float:
        return sum(max(cell, min(width, room) + 0.5) for width in wanted)

    room = next((room for room in range(13, 5, -1) if needed(room) <= _SHEET_ROOM), 5)
    return short_names(names, room, lines=2)


def row_names(names: Sequence[str]) -> list[str]:
    """Shorten names to stand beside a hand's bids and tricks."""
    return short_names(names, _ROW_ROOM)


def key_names(names: Sequence[str]) -> list[str]:
    """Shorten names for the pad's keys, which are narrower at a larger table."""
    return short_names(names, _ROW_ROOM if len(names) <= 4 else 9)


class _Form(NamedTuple):
    """A short form, and what it tells of the name: how that starts, and something further on."""

    text: str
    start: str
    later: str = ""

    def could_be(self, key: str) -> bool:
        start = name_key(self.start)
        later = name_key(f"|{self.later}|")[1:-1]
        return key.startswith(start) and later in f"{key[len(start) :]} "


@lru_cache(maxsize=2048)
def _shortened(names: tuple[str, ...], room: float, lines: int) -> tuple[str, ...]:
    keys = [name_key(name) for name in names]
    short = list(names)
    for seat, name in enumerate(names):
        if _fits(name, room, lines):
            continue
        others = keys[:seat] + keys[seat + 1 :]
        taken = {name_key(text) for text in short}
        telling = (f.text for f in _forms(name, room, lines) if not any(map(f.could_be, others)))
        short[seat] = next((text for text in telling if name_key(text) not in taken), "")
        numbered = (f"{_cut(name, room - len(str(n)))}…{n}" for n in count(seat + 1))
        short[seat] = short[seat] or next(text for text in numbered if name_key(text) not in taken)
    return tuple(short)


def _forms(name: str, room: float, lines: int) -> Iterator[_Form]:
    """Yield the ways to shorten a name that fit, the easiest to recognise first."""
    first, *rest = name.split()
    marks = list(_marks(rest))
    whole_words = [_Form(f"{first} {mark}", first, later) for mark, later in marks]
    for form in (*whole_words, _Form(first, first)):
        if _fits(form.text, room, lines):
            yield form
    letters = _letters(name)
    endings = ["".join(letters[-length:]).strip() for length in (2, 3, 1)]
    tails = [(f" {mark}", later) for mark, later in marks]
    # A second line has room for an initial, even where the first alone would tell the name.
    tails.insert(len(tails) if lines > 1 else 0, ("", ""))
    for tail, later in (*tails, *((ending, f"{ending} ") for ending in endings)):
        beside = _width(tail)
        if tail.startswith(" "):
            # Any initial gets the room of the widest, so that namesakes are cut alike.
            beside = max(beside, _width(" M")) if lines == 1 else 0
        start = _cut(first, room - beside)
        if _width(start) >= 2 and _fits(text := f"{start}…{tail}", room, lines):
            yield _Form(text, start, later)


def _marks(words: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Yield what may stand for the words after the first, each with the part that it shows."""
    spelled = [_letters(word) for word in reversed(words)]
    for letters in spelled:
        if not letters[0].isdecimal():
            yield letters[0], f" {letters[0]}"
    for letters in spelled:
        yield (word := "".join(letters)), f" {word} "
    for length in (4, 3, 2):
        for letters in spelled:
            if len(letters) > length:
                yield f"{(start := ''.join(letters[:length]))}…", f" {start}"


def _cut(text: str, room: float) -> str:
    """Return as much of the start of a text as leaves room for the dots, but never all of it."""
    start, room = "", room - _width("…")
    for letter in _letters(text)[:-1]:
        if (room := room - _width(letter)) < 0:
            break
        start += letter
    return start.rstrip()


def _fits(text: str, room: float, lines: int) -> bool:
    filled: list[float] = []
    for width in map(_width, text.split()):
        if filled and (longer := filled[-1] + _WIDTHS[" "] + width) <= room:
            filled[-1] = longer
        else:
            filled.append(width)
    return len(filled) <= lines and all(width <= room for width in filled)


@lru_cache(maxsize=4096)
def _width(text: str) -> float:
    def of(sign: str) -> float:
        if unicodedata.east_asian_width(sign) in {"W", "F"} or _is_half_a_flag(sign):
            return 2
        return _WIDTHS.get(sign, 1.25 if sign.isupper() else 1)

    return sum(of(letter[0]) for letter in _letters(text))


def _letters(text: str) -> list[str]:
    """Split a text as a reader would: accents stay on their letter, and an emoji stays whole."""
    letters: list[str] = []
    for sign in text:
        last = letters[-1] if letters else ""
        clings = unicodedata.category(sign) in {"Mn", "Mc", "Me", "Cf"} or sign in _SKIN_TONES
        ends_a_flag = len(last) == 1 and _is_half_a_flag(last) and _is_half_a_flag(sign)
        if last and (clings or ends_a_flag or last.endswith(_JOINER)):
            letters[-1] += sign
        else:
            letters.append(sign)
    return letters


def _is_half_a_flag(sign: str) -> bool:
    return "\U0001f1e6" <= sign <= "\U0001f1ff"
