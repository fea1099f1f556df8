"""A night's rules, fitted to its tables so that all of a round play the same hands."""

from collections.abc import Collection
from typing import Any

from django.utils.translation import gettext as _

from scorekeeper.rules.errors import InvalidError
from scorekeeper.rules.limits import MOST_PLAYERS
from scorekeeper.rules.table_rules import Rules, read_rules, read_rules_for_any_table

from .draw.tables import table_sizes

_HANDS = ("ladder", "top", "bottom", "step", "top_repeats", "bottom_repeats", "blind_cards")


def is_in_pairs(rules: dict[str, Any]) -> bool:
    return bool(rules.get("teams"))


def check_rules(rules: dict[str, Any], table_size: int) -> None:
    teams = read_rules_for_any_table(rules)[0].teams
    if not teams:
        return
    two_large_teams = rules["teams"] == "alternate" and table_size > 4
    if table_size < 4 or table_size % 2 or two_large_teams or {*map(len, teams)} != {2}:
        problem = _("A night's teams are pairs, at tables of 4, 6, 8, 10 or 12.")
        raise InvalidError(problem, field="table_size")


def sizes_for(sides: int, table_size: int, rules: dict[str, Any]) -> list[int]:
    """Return how many sides sit at each table."""
    width = 2 if is_in_pairs(rules) else 1
    return table_sizes(sides, table_size // width, MOST_PLAYERS // width)


def rules_by_size(rules: dict[str, Any], sizes: Collection[int]) -> dict[int, Rules]:
    """Return the rules for a table of each number of players. The largest sets the hands."""
    if is_in_pairs(rules):
        rules = rules | {"teams": "opposite"}
    largest = read_rules(_within_the_pack(rules, max(sizes)), max(sizes)).to_json()
    same_hands = rules | {name: largest[name] for name in _HANDS}
    return {size: read_rules(same_hands, size) for size in set(sizes)}


def _within_the_pack(rules: dict[str, Any], players: int) -> dict[str, Any]:
    """A table of five can't be dealt the 13 cards that suit four: make such hands smaller."""
    pack = read_rules({name: rules[name] for name in ("preset", "pack") if name in rules}, players)
    most = pack.pack // players
    smaller: dict[str, Any] = {
        name: min(rules[name], most) for name in ("top", "bottom", "blind_cards") if rules.get(name)
    }
    if isinstance(rules.get("ladder"), list):
        smaller["ladder"] = [min(cards, most) for cards in rules["ladder"]]
    return rules | smaller
