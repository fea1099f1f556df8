"""The ways in which a boxed game's editions and tables differ. Each is one tap, beside the game."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from . import Words
from .controls import Values, as_text
from .list_controls import EXTRA_ROWS
from .rule_fields import OWN


class Variant(NamedTuple):
    """A switch that gives some fields these `values`, or else the preset's."""

    preset: str
    label: Words
    values: Values

    def holds_in(self, shown: Values) -> bool:
        wanted = {"preset": self.preset, **self.values}
        return all(as_text(shown[name]) == as_text(value) for name, value in wanted.items())


VARIANTS = {
    "four_colours": Variant(
        "wizard",
        _("Four-colour pack"),
        {"suits": OWN, "colours": ["red", "blue", "green", "yellow"]},
    ),
    "captures_always": Variant(
        "skull-king", _("Captures always count"), {row["made"]: False for row in EXTRA_ROWS}
    ),
    "rascal": Variant("skull-king", _("Rascal scoring"), {"scoring": "rascal"}),
}
