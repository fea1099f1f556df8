"""House rules as sentences. Each rule has its own; this gathers them."""

from collections.abc import Sequence

from .house import RULES
from .house.teams import Teams
from .i18n import gettext as _
from .setting import Group
from .table_rules import Rules


def sentences(rules: Rules, group: Group, names: Sequence[str] = ()) -> list[str]:
    said = []
    for kind in RULES:
        if (rule := kind(rules)).group == group:
            said += rule.sentences(names) if rule.in_force else [rule.without()]
    return list(filter(None, said))


def bidding_sentences(rules: Rules) -> list[str]:
    return sentences(rules, Group.BIDDING) if rules.bids else [_("No bids or tricks are noted.")]


def points_sentences(rules: Rules, names: Sequence[str]) -> list[str]:
    return sentences(rules, Group.SCORING, names)


def teams_sentence(rules: Rules, names: Sequence[str]) -> str:
    return Teams(rules).legend(names)


def ending_sentences(rules: Rules) -> list[str]:
    return sentences(rules, Group.ENDING)


def legend(rules: Rules, names: Sequence[str]) -> str:
    """Return what a reader of the sheet needs to know about the house rules."""
    return " ".join(filter(None, (rule.legend(names) for rule in rules.house)))
