"""A night's result as a PNG picture."""

import io
from collections.abc import Sequence

from django.template.defaultfilters import floatformat
from django.utils.translation import gettext as _
from PIL import Image, ImageDraw

from scorekeeper.sharing.lettering import write
from scorekeeper.sharing.pictures import BANNER, FELT, GOOD, INK, MARGIN, PAPER, RESULT_SIZE, SOFT

from .leaderboard import Standing
from .models import Night
from .wording import byline, headline

_LINE, _TYPE, _GAP = 52, 28, 24


def night_picture(night: Night, standings: Sequence[Standing]) -> bytes:
    """It has the shape that chats show, and grows taller for more than 24 players."""
    width, columns = RESULT_SIZE[0], min(max(-(-len(standings) // 8), 1), 3)
    in_column = -(-len(standings) // columns)
    height = max(RESULT_SIZE[1], BANNER + _LINE * in_column + 2 * _GAP)
    picture = Image.new("RGB", (width, height), PAPER)
    draw, across = ImageDraw.Draw(picture), width - 2 * MARGIN
    draw.rectangle((0, 0, width, BANNER), FELT)
    write(draw, (MARGIN, 46), byline(night), size=28, colour="#cfe3d8", room=across)
    title = headline(night, standings)
    write(draw, (MARGIN, 106), title, size=60, colour="#fff", bold=True, room=across)
    wide = (across + _GAP) // columns - _GAP
    for index, row in enumerate(standings):
        x = MARGIN + index // in_column * (wide + _GAP)
        y = BANNER + _GAP + (index % in_column + 0.5) * _LINE
        if first := row.place == 1 and row.played > 0:
            draw.rounded_rectangle((x, y - 23, x + wide, y + 23), 12, GOOD)
        write(draw, (x + 54, y), str(row.place), size=_TYPE, colour=SOFT, align=1)
        # A finalist may stand above someone with more points.
        name = f"{row.name} ({_('final')})" if row.final_place else row.name
        write(draw, (x + 70, y), name, size=_TYPE, colour=INK, bold=first, room=wide - 175)
        points = floatformat(row.points, night.decimals)
        write(draw, (x + wide - 14, y), points, size=_TYPE, colour=INK, bold=True, align=1, room=84)
    file = io.BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()
