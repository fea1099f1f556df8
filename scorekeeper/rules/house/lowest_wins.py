"""Points are bad: the lowest total wins."""

from .rule import Rule


class LowestWins(Rule):
    settings = ("lowest_wins",)

    def merit(self, total: int) -> int:
        return -total
