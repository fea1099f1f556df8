"""Reads a list of players as it comes from a chat, a mail or a spreadsheet."""

import re
from itertools import chain

from django.utils.translation import gettext as _

from scorekeeper.rules.errors import InvalidError
from scorekeeper.rules.names import name_key

# Chats put a word joiner after a list's numbers, and files a byte order mark before their text.
_UNSEEN = re.compile("[\u200b\u2060\ufeff]")
_BULLET = re.compile(r"^\s*(\(?\d+(\s*[-–.):]|\s)|[-–*•·])\s*")
_EMAIL, _PHONE = r"(?<![\w.+'-])[\w.+'-]+@[\w.-]+", r"\+?\d[\d ()./-]{5,20}\d"
_BESIDE_A_NAME = re.compile(rf"[<(]?(?:{_EMAIL}|{_PHONE})[>)]?|[☐☑✅✓✔]\ufe0f?")
# As in "Tonight: Alan, Bev".
_LEAD_IN = re.compile(r"^[^,;\t]*: +(?=\w[^:,]*,)")
_NO_NAME = re.compile(r"[\d\s.:/=_-]*|sep=|```\w*")
_MOST_TITLES = 3
_HEADINGS = {"#", "no", "no.", "nr", "nr.", "name", "names", "player", "players", "email", "e-mail"}
_HEADINGS |= {"namen", "spieler", "teilnehmer", "naam", "speler", "spelers", "deelnemers"}
_AND = r"\s(?:[&+]|and|und|en)\s"
_BETWEEN_NAMES = rf"[,;\t]|{_AND}"
_BETWEEN_PARTNERS = rf"[,;\t&+/]|{_AND}"


def read_list(text: str, *, in_pairs: bool) -> list[list[str]]:
    """Return the sides that a text names.

    >>> read_list("Tonight:\\n1. Alan\\n2) Bev, Cara", in_pairs=False)
    [['Alan'], ['Bev'], ['Cara']]
    """
    lines = _below_titles([line.strip() for line in _UNSEEN.sub("", text).splitlines()])
    between = _BETWEEN_PARTNERS if in_pairs else _BETWEEN_NAMES
    named = [(line, names) for line in lines if (names := _names_in(line, between))]
    if in_pairs:
        return [names for _line, names in named]
    in_two_parts = (len(names) == 2 and not re.search(_AND, line) for line, names in named)
    if len(named) > 1 and all(in_two_parts):
        problem = _(
            "“%(line)s” could be one player or two. Give each player a line, with no comma or tab."
        )
        raise InvalidError(problem % {"line": named[0][0]}, field="names")
    return [[name] for name in chain(*(names for _line, names in named))]


def _below_titles(lines: list[str]) -> list[str]:
    """What stands above a heading such as "Name" is the list's title."""
    filled = [line for line in lines if line]
    for index, line in enumerate(filled[: _MOST_TITLES + 1]):
        if any(name_key(cell.strip('" ')) in _HEADINGS for cell in re.split("[,;\t]", line)):
            return filled[index:]
    return filled


def _names_in(line: str, between: str) -> list[str]:
    bare = _LEAD_IN.sub("", _BULLET.sub("", _BESIDE_A_NAME.sub("", line)))
    cells = [cell.strip().strip('"-–:@ ') for cell in re.split(between, bare)]
    names = [cell for cell in cells if not _NO_NAME.fullmatch(cell)]
    headings = [name_key(name) in _HEADINGS for name in names]
    if line.endswith(":") or all(headings):
        return []
    if any(headings):
        problem = _("“%(line)s” looks like the head of a table. Paste only the column of names.")
        raise InvalidError(problem % {"line": line}, field="names")
    return names
