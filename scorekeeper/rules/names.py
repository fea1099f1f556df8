"""Players' names: kept as typed, compared as people would read them."""

import unicodedata
from collections.abc import Iterable

from . import values
from .errors import InvalidError
from .i18n import gettext as _

LONGEST_NAME = 40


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
