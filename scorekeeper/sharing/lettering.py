"""Writes text on a picture, whatever its letters and however long it is."""

import re
import shutil
import subprocess
import unicodedata
from functools import lru_cache
from itertools import groupby
from pathlib import Path

from PIL import ImageDraw, ImageFont

_FONTS = Path(__file__).parent / "fonts"
_NO_SUCH_LETTER = "\U0010ffff"
# In a text's directions: right-to-left words and what lies between them, with the dots of a
# shortened name and a number that ends the text.
_RIGHT_TO_LEFT = re.compile(r"R(?:[^L]*R)?[M…]*(?: ?9+$)?")
_DIRECTIONS = {"L": "L", "R": "R", "AL": "R", "NSM": "M", "EN": "9", "AN": "9", "WS": " "}


def write(
    draw: ImageDraw.ImageDraw,
    at: tuple[float, float],
    text: str,
    *,
    size: int,
    colour: str,
    bold: bool = False,
    align: float = 0,
    room: float = 10_000,
) -> None:
    """Write one line, centred on the height of `at`. `align` runs from 0 (left) to 1 (right).

    Text that is wider than `room` is made a little smaller, then cut short.
    """
    smallest = _smallest(size)
    while size > smallest and _width(text, size, bold) > room:
        size -= 1
    while len(text) > 1 and _width(text, size, bold) > room:
        text = text[:-2] + "…"
    x = at[0] - align * _width(text, size, bold)
    for font, run in _runs(text, size, bold):
        draw.text((x, at[1] + 0.36 * size), run, colour, font, anchor="ls")
        x += font.getlength(run)


def fits(text: str, *, size: int, room: float, bold: bool = False) -> bool:
    """Whether `write` would leave this text whole."""
    return _width(text, _smallest(size), bold) <= room


def wrapped(text: str, *, size: int, room: float) -> list[str]:
    """Break a text into lines, between its words."""
    lines: list[str] = []
    for word in text.split():
        if lines and _width(longer := f"{lines[-1]} {word}", size, bold=False) <= room:
            lines[-1] = longer
        else:
            lines.append(word)
    return lines


def _smallest(size: int) -> int:
    return size * 3 // 4


def _width(text: str, size: int, bold: bool) -> float:
    return sum(font.getlength(run) for font, run in _runs(text, size, bold))


def _runs(text: str, size: int, bold: bool) -> list[tuple[ImageFont.FreeTypeFont, str]]:
    """Return the text's parts from left to right. Pillow orders the letters within each."""
    directions = "".join(
        "…" if letter == "…" else _DIRECTIONS.get(unicodedata.bidirectional(letter), "-")
        for letter in text
    )
    parts, done = [], 0
    for found in _RIGHT_TO_LEFT.finditer(directions):
        parts += _by_font(text[done : found.start()], bold)
        pieces = re.split(r"([ …])", text[found.start() : found.end()])
        parts += reversed([part for piece in pieces for part in _by_font(piece, bold)])
        done = found.end()
    parts += _by_font(text[done:], bold)
    return [(_font(file, size), letters) for file, letters in parts]


def _by_font(text: str, bold: bool) -> list[tuple[str, str]]:
    by_font = groupby(text, lambda letter: font_file(letter, bold))
    return [(file, "".join(letters)) for file, letters in by_font]


@lru_cache(maxsize=256)
def _font(file: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(file, size)


@lru_cache(maxsize=4096)
def font_file(letter: str, bold: bool) -> str:
    """Return a font that has this letter: one of ours if possible, else one of the system's."""
    usual = str(_FONTS / ("Inter-SemiBold.otf" if bold else "Inter-Regular.otf"))
    for file in (usual, str(_FONTS / "DejaVuSans-suits.ttf")):
        if _has(file, letter):
            return file
    if fontconfig := shutil.which("fc-match"):
        command = [
            fontconfig,
            "--format=%{file}",
            f":scalable=true:color=false:charset={ord(letter):x}",
        ]
        found = subprocess.run(command, capture_output=True, text=True, check=False)  # noqa: S603
        if found.stdout and _has(found.stdout, letter):
            return found.stdout
    return usual


def _has(file: str, letter: str) -> bool:
    try:
        font = _font(file, 24)
    except OSError:
        return False
    return letter == " " or list(font.getmask(letter)) != list(font.getmask(_NO_SUCH_LETTER))
