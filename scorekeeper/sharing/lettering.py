"""Writes text on a picture, whatever its letters and however long it is."""

import shutil
import subprocess
from functools import lru_cache
from itertools import groupby
from pathlib import Path

from PIL import ImageDraw, ImageFont

_FONTS = Path(__file__).parent / "fonts"
_NO_SUCH_LETTER = "\U0010ffff"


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
    smallest = size * 3 // 4
    while size > smallest and _width(text, size, bold) > room:
        size -= 1
    while len(text) > 1 and _width(text, size, bold) > room:
        text = text[:-2] + "…"
    x = at[0] - align * _width(text, size, bold)
    for font, run in _runs(text, size, bold):
        draw.text((x, at[1] + 0.36 * size), run, colour, font, anchor="ls")
        x += font.getlength(run)


def _width(text: str, size: int, bold: bool) -> float:
    return sum(font.getlength(run) for font, run in _runs(text, size, bold))


def _runs(text: str, size: int, bold: bool) -> list[tuple[ImageFont.FreeTypeFont, str]]:
    by_font = groupby(text, lambda letter: font_file(letter, bold))
    return [(_font(file, size), "".join(letters)) for file, letters in by_font]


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
