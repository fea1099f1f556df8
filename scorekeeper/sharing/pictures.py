"""The result and the sheet as PNG pictures."""

import io

from PIL import Image, ImageDraw

from scorekeeper.games.display.sheet_rows import Cell, Row, sheet_rows, standings
from scorekeeper.games.models import Game

from .lettering import write
from .summary import byline, headline

FELT, PAPER, INK, SOFT = "#14523a", "#faf6ea", "#1b211e", "#565f59"
LINE, GOOD, RED, AMBER = "#ddd6c3", "#dcefe3", "#b3211b", "#7a5200"
MARGIN, BANNER = 48, 164
# The shape that chats show a link's picture in.
RESULT_SIZE = (1200, 630)


def result_picture(game: Game) -> bytes:
    picture, draw = _begin(game, RESULT_SIZE)
    rows = standings(game.sheet)
    columns = 1 if len(rows) <= 6 else 2
    in_column = -(-len(rows) // columns)
    width = (RESULT_SIZE[0] - MARGIN * (columns + 1)) // columns
    height = min(104, (RESULT_SIZE[1] - BANNER - MARGIN) // in_column)
    top = (RESULT_SIZE[1] + BANNER - height * in_column) // 2
    size = min(height // 2, 36 if columns > 1 else 48)
    for index, row in enumerate(rows):
        x, y = MARGIN + index // in_column * (width + MARGIN), top + index % in_column * height
        middle, first = y + height / 2, row.place == 1
        if first:
            draw.rounded_rectangle((x, y + 3, x + width, y + height - 3), 14, GOOD)
        else:
            draw.line((x, y + height, x + width, y + height), LINE, 2)
        write(draw, (x + size, middle), str(row.place), size=size, colour=SOFT, align=0.5)
        name_at, room = (x + 2 * size, middle), width - 5.2 * size
        write(draw, name_at, row.name, size=size, colour=INK, bold=first, room=room)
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
    rows = sheet_rows(sheet)
    column = max(170, 760 // len(sheet.circle))
    width = 2 * MARGIN + first_column + column * len(sheet.circle)
    picture, draw = _begin(game, (width, BANNER + line * (len(rows) + 2) + MARGIN))
    centres = [MARGIN + first_column + column * (n + 0.5) for n in range(len(sheet.circle))]

    y = BANNER + 12 + line / 2
    bottom = y + line * (len(rows) + 1)
    for x, seat in zip(centres, sheet.circle, strict=True):
        for height, text, size in (
            (y, sheet.names[seat], 26),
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
    write(draw, (MARGIN, 106), headline(game), size=60, colour="#fff", bold=True, room=room)
    return picture, draw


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
