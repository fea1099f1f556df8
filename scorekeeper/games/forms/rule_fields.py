"""The kinds of field that the rules are made of, and how their words are read."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from scorekeeper.rules.errors import InvalidError
from scorekeeper.rules.limits import MOST_CARDS
from scorekeeper.rules.trumps import NO_TRUMPS, PATTERNS, TRUMPS, Suits, trump_name, trump_symbol

OWN = "own"


def radios(label: Any, choices: Any, *, required: bool = True) -> forms.ChoiceField:
    return forms.ChoiceField(
        label=label, choices=choices, required=required, widget=forms.RadioSelect
    )


def number(label: Any, least: int, most: int, help_text: Any = "") -> forms.IntegerField:
    widget = forms.NumberInput({"inputmode": "numeric"} if least >= 0 else {})
    return forms.IntegerField(  # type: ignore[call-arg]  # The stubs lack template_name.
        label=label,
        min_value=least,
        max_value=most,
        required=False,
        help_text=help_text,
        widget=widget,
        template_name="games/rules/number.html",
    )


def text(label: Any, longest: int, help_text: Any = "") -> forms.CharField:
    widget = forms.TextInput({"autocapitalize": "none", "spellcheck": "false"})
    return forms.CharField(
        label=label, max_length=longest, required=False, help_text=help_text, widget=widget
    )


def switch(label: Any) -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False)


def read_sizes(text: str) -> list[int]:
    words = re.findall(r"[^\s,;.\-]+", text)
    if not words or not all(word.isdecimal() and 1 <= int(word) <= MOST_CARDS for word in words):
        problem = _("Give the hand sizes as numbers from 1 to %(most)d, such as 8 7 6 6 7 8.")
        raise InvalidError(problem % {"most": MOST_CARDS}, field="ladder")
    # 3-2-1 can mean only one thing, but 1-5 may be a run.
    for pair, first, last in re.findall(r"(?=\b((\d+)\s*(?:-|\.\.)[\s.\-]*(\d+)))", text):
        if abs(int(first) - int(last)) > 1:
            problem = _(
                "“%(pair)s” could mean two hands, or all those between them too. "
                "Write each hand, with spaces between."
            )
            raise InvalidError(problem % {"pair": pair}, field="ladder")
    return [int(word) for word in words]


def written_run(run: list[str], suits: Suits) -> str:
    """Write trumps in the reader's language, as `read_run` takes them."""
    return " ".join(trump_symbol(t) if t == NO_TRUMPS else trump_name(t, suits) for t in run)


def read_run(text: str) -> list[str]:
    known = {
        word.casefold(): trump
        for trump in TRUMPS
        for suits in PATTERNS
        for word in (
            trump,
            trump.removesuffix("s"),
            trump_name(trump, suits),
            trump_symbol(trump, suits),
        )
    }
    no_trumps = re.escape(trump_name("none").casefold())
    words = re.findall(rf"{no_trumps}\b|[^\s,;]+", text.casefold())
    if not words or not set(words) <= known.keys():
        problem = _("Give the trumps as suits or colours, such as: spades hearts NT.")
        raise InvalidError(problem, field="trumps")
    return [known[word] for word in words]
