"""The result and the sheet as PNG pictures."""

import io
from collections.abc import Sequence

from django.utils.translation import gettext as _
from PIL import Image, ImageDraw

from scorekeeper.games.display.captions import legend
from scorekeeper.games.display.sheet_rows import Cell, Row
from scorekeeper.games.display.shown import shown_places, shown_rows
from scorekeeper.games.models import Game
from scorekeeper.rules.names import short_names

from .lettering import fits, wrapped, write
from .summary import byline, headline, notes, story

FELT, PAPER, INK, SOFT = "#14523a", "#faf6ea", "#1b211e", "#565f59"
LINE, GOOD, RED, AMBER = "#ddd6c3", "#dcefe3", "#b3211b", "#7a5200"
MARGIN, BANNER = 48, 164
# The shape that chats show a link's picture in.
RESULT_SIZE = (1200, 630)
_NOTE_SIZE, _NOTE_LINE = 22, 30
# The places need the rest of the height.
_MOST_LINES = 4
# Names are tried in so many letters, until they fit.
_ROOMS = (80, 32, 26, 22, 18, 15, 13, 11, 9, 7, 5)


def result_picture(game: Game) -> bytes:
    picture, draw = _begin(game, RESULT_SIZE)
    players = len(game.sheet.seats)
    remarks = _note_lines(notes(game), RESULT_SIZE[0])[:_MOST_LINES]
    told: list[str] = []
    for sentence in story(game):
        lines = _note_lines([sentence], RESULT_SIZE[0])
        if len(told + lines + remarks) <= _MOST_LINES:
            told += lines
    bottom = RESULT_SIZE[1] - _NOTE_LINE * len(told + remarks)
    _draw_notes(draw, bottom - 14, told, RESULT_SIZE[0], FELT)
    _draw_notes(draw, bottom - 14 + _NOTE_LINE * len(told), remarks, RESULT_SIZE[0])
    columns = 1 if players <= 6 else 2
    in_column = -(-players // columns)
    width = (RESULT_SIZE[0] - MARGIN * (columns + 1)) // columns
    height = min(104, (bottom - BANNER - MARGIN) // in_column)
    top = (bottom + BANNER - height * in_column) // 2
    size = min(height // 2, 36 if columns > 1 else 48)
    room = width - 5.2 * size
    for index, row in enumerate(shown_places(game.sheet, _fitted(game.sheet.names, size, room))):
        x, y = MARGIN + index // in_column * (width + MARGIN), top + index % in_column * height
        middle, first = y + height / 2, row.place == 1
        if first:
            draw.rounded_rectangle((x, y + 3, x + width, y + height - 3), 14, GOOD)
        else:
            draw.line((x, y + height, x + width, y + height), LINE, 2)
        write(draw, (x + size, middle), str(row.place), size=size, colour=SOFT, align=0.5)
        write(draw, (x + 2 * size, middle), row.name, size=size, colour=INK, bold=first, room=room)
        total_at = (x + width - 20, middle)
        write(
            draw,
            total_at,
            str(row.total),
            size=size,
            colour=INK,
            bold=True,
            align=1,
            room=2.6 * size,
        )
    return _png(picture)


def sheet_picture(game: Game) -> bytes:
    sheet, line, first_column = game.sheet, 56, 150
    rows = shown_rows(sheet)
    column = max(170, 760 // len(sheet.circle))
    width = 2 * MARGIN + first_column + column * len(sheet.circle)
    sentences = notes(game) + (legend(sheet) if rows else [])
    if any(cell.added or cell.adjusted for row in rows for cell in row.cells):
        sentences.append(_("A small figure is a penalty or bonus, and is in the total."))
    remarks = _note_lines(sentences, width)
    foot = BANNER + line * (len(rows) + 2) + MARGIN // 2
    picture, draw = _begin(game, (width, foot + _NOTE_LINE * len(remarks) + MARGIN // 2))
    _draw_notes(draw, foot, remarks, width)
    names = _fitted(sheet.names, 26, column - 12)
    centres = [MARGIN + first_column + column * (n + 0.5) for n in range(len(sheet.circle))]

    y = BANNER + 12 + line / 2
    bottom = y + line * (len(rows) + 1)
    for x, seat in zip(centres, sheet.circle, strict=True):
        for height, text, size in (
            (y, names[seat], 26),
            (bottom, str(sheet.totals[seat]), 34),
        ):
            write(
                draw,
                (x, height),
                text,
                size=size,
                colour=INK,
                bold=True,
                align=0.5,
                room=column - 12,
            )
    for row in rows:
        draw.line((MARGIN, y + line / 2, width - MARGIN, y + line / 2), LINE, 2)
        y += line
        _draw_deal(draw, y, row)
        for x, cell in zip(centres, row.cells, strict=True):
            _draw_cell(draw, x, y, cell)
    draw.line((MARGIN, y + line / 2, width - MARGIN, y + line / 2), INK, 3)
    return _png(picture)


def _begin(game: Game, size: tuple[int, int]) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    picture = Image.new("RGB", size, PAPER)
    draw = ImageDraw.Draw(picture)
    draw.rectangle((0, 0, size[0], BANNER), FELT)
    room = size[0] - 2 * MARGIN
    write(draw, (MARGIN, 46), byline(game), size=28, colour="#cfe3d8", room=room)
    titles = [headline(game, letters) for letters in _ROOMS]
    title = next((one for one in titles if fits(one, size=60, room=room, bold=True)), titles[-1])
    write(draw, (MARGIN, 106), title, size=60, colour="#fff", bold=True, room=room)
    return picture, draw


def _fitted(names: Sequence[str], size: int, room: float) -> list[str]:
    """Shorten names no more than this font needs, so that `write` never cuts them alike."""
    for letters in _ROOMS:
        short = short_names(names, letters)
        if all(fits(name, size=size, room=room, bold=True) for name in short):
            break
    return short


def _note_lines(sentences: Sequence[str], width: int) -> list[str]:
    return wrapped(" ".join(sentences), size=_NOTE_SIZE, room=width - 2 * MARGIN)


def _draw_notes(
    draw: ImageDraw.ImageDraw, top: int, lines: Sequence[str], width: int, colour: str = SOFT
) -> None:
    for index, line in enumerate(lines):
        at = (MARGIN, top + _NOTE_LINE * (index + 0.5))
        write(draw, at, line, size=_NOTE_SIZE, colour=colour, room=width - 2 * MARGIN)


def _draw_deal(draw: ImageDraw.ImageDraw, y: float, row: Row) -> None:
    if row.numbered:
        write(draw, (MARGIN - 6, y), f"{row.number}.", size=18, colour=SOFT, align=1)
    write(draw, (MARGIN + 36, y), str(row.cards), size=28, colour=INK, bold=True, align=1)
    colour = RED if row.trump in {"hearts", "diamonds", "red"} else INK
    write(draw, (MARGIN + 46, y), row.symbol, size=26, colour=colour)
    marks = (f"×{row.multiplier}" if row.multiplier > 1 else "") + ("!" if row.flagged else "")
    write(draw, (MARGIN + 94, y), marks, size=22, colour=AMBER)


def _draw_cell(draw: ImageDraw.ImageDraw, x: float, y: float, cell: Cell) -> None:
    if cell.made:
        draw.ellipse((x - 60, y - 20, x - 20, y + 20), GOOD, FELT, 2)
    play = "–" if cell.out else cell.play
    write(draw, (x - 40, y), play, size=22, colour=FELT if cell.made else SOFT, align=0.5)
    beside = f"{cell.added} {cell.adjusted}".strip()
    if cell.total is not None:
        at = (x + 60, y - 7 * bool(beside))
        write(draw, at, str(cell.total), size=28, colour=INK, bold=True, align=1, room=72)
    write(draw, (x + 60, y + 17), beside, size=16, colour=AMBER, align=1)


def _png(picture: Image.Image) -> bytes:
    file = io.BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()
