"""The house rules that change play, a module each. `rule.py` lists what one can do."""

from . import (
    bidding,
    blind,
    board,
    bonuses,
    endless,
    extras,
    forehead,
    hook,
    lowest_wins,
    saboteur,
    streak,
    target,
    teams,
    tie_break,
    zero_limit,
)
from .rule import Rule

# Rules have their say, and are read back, in this order.
RULES: tuple[type[Rule], ...] = (
    bidding.Bidding,
    hook.Hook,
    zero_limit.ZeroLimit,
    teams.Teams,
    extras.Extras,
    saboteur.Saboteur,
    streak.Streak,
    bonuses.Bonuses,
    forehead.Forehead,
    blind.Blind,
    target.Target,
    board.Board,
    endless.Endless,
    tie_break.TieBreak,
    lowest_wins.LowestWins,
)
ROLES = tuple(rule.role for rule in RULES if rule.role)
