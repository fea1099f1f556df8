"""Reads a list of players as it comes from a chat, a mail or a spreadsheet."""

import re
from itertools import chain

from django.utils.translation import gettext as _

from scorekeeper.rules.errors import InvalidError
from scorekeeper.rules.names import name_key

# Chats put a word joiner after a list's numbers, and files a byte order mark before their text.
_UNSEEN = re.compile("[\u200b\u2060\ufeff]")
_BULLET = re.compile(r"^\s*(\(?\d+(\s*[-–.):]|\s)|[-–*•·])\s*")
_NO_NAME = re.compile(r"[\d\s.:/=_-]*|\S+@\S+\.\S+")
_HEADINGS = {"#", "no", "no.", "nr", "nr.", "name", "names", "player", "players", "email", "e-mail"}
_HEADINGS |= {"namen", "spieler", "teilnehmer", "naam", "speler", "spelers", "deelnemers"}
_BETWEEN_NAMES = r"[,;\t]|\s[&+]\s"
_BETWEEN_PARTNERS = r"[,;\t&+/]|\s(?:and|und|en)\s"


def read_list(text: str, *, in_pairs: bool) -> list[list[str]]:
    """Return the sides that a text names.

    >>> read_list("Tonight:\\n1. Alan\\n2) Bev, Cara", in_pairs=False)
    [['Alan'], ['Bev'], ['Cara']]
    """
    lines = [line.strip() for line in _UNSEEN.sub("", text).splitlines()]
    between = _BETWEEN_PARTNERS if in_pairs else _BETWEEN_NAMES
    named = [(line, names) for line in lines if (names := _names_in(line, between))]
    if in_pairs:
        return [names for _line, names in named]
    if len(named) > 1 and all(len(names) == 2 and "&" not in line for line, names in named):
        problem = _(
            "“%(line)s” could be one player or two. Give each player a line, with no comma or tab."
        )
        raise InvalidError(problem % {"line": named[0][0]}, field="names")
    return [[name] for name in chain(*(names for _line, names in named))]


def _names_in(line: str, between: str) -> list[str]:
    cells = [cell.strip().strip('"').strip() for cell in re.split(between, _BULLET.sub("", line))]
    names = [cell for cell in cells if not _NO_NAME.fullmatch(cell)]
    is_heading = line.endswith(":") or _HEADINGS.issuperset(map(name_key, names))
    return [] if is_heading else names
