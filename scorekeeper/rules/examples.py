"""Worked examples of a scoring, in the game's largest hand."""

from typing import NamedTuple

from .i18n import gettext as _
from .phrases import cards_phrase, figure
from .scoring_words import has_words
from .table_rules import Rules

# Bids, and the tricks taken: a bid made, a zero made and a miss.
_FEW = ((2, 2), (0, 0), (3, 1))
_MANY = ((0, 0), (1, 1), (2, 2), (5, 5), (0, 1), (2, 3), (3, 1))


class Example(NamedTuple):
    bid: int
    tricks: int
    points: int


def worked_examples(rules: Rules, players: int) -> list[Example]:
    """Return a few, or more where they are all that a reader has to go by."""
    table, cases = rules.points_table(rules.top, players), {}
    for bid, tricks in _FEW if has_words(rules.scoring) else _MANY:
        # In a small hand, a miss has to stay a miss.
        over = max(bid - rules.top, tricks - rules.top, 0)
        case = max(bid - over, 0), max(tricks - over, 0)
        cases[case] = Example(*case, table[case[0]][case[1]])
    return list(cases.values())


def example_sentence(rules: Rules, players: int) -> str:
    one = _("bid %(bid)d and take %(tricks)d: %(points)s")
    examples = "; ".join(
        one % {"bid": bid, "tricks": tricks, "points": figure(points)}
        for bid, tricks, points in worked_examples(rules, players)
    )
    said = {"cards": cards_phrase(rules.top), "examples": examples}
    return _("With %(cards)s, %(examples)s.") % said
