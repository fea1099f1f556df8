"""The house rules that change play, a module each. `rule.py` lists what one can do."""

from . import (
    bidding,
    blind,
    board,
    bonuses,
    doubling,
    endless,
    extras,
    forehead,
    hook,
    lost_tricks,
    lowest_wins,
    saboteur,
    streak,
    target,
    teams,
    tie_break,
    trump_multipliers,
    zero_limit,
)
from .rule import Rule

# Rules have their say, and are read back, in this order.
RULES: tuple[type[Rule], ...] = (
    bidding.Bidding,
    hook.Hook,
    zero_limit.ZeroLimit,
    teams.Teams,
    doubling.Doubling,
    extras.Extras,
    saboteur.Saboteur,
    streak.Streak,
    bonuses.Bonuses,
    forehead.Forehead,
    blind.Blind,
    trump_multipliers.TrumpMultipliers,
    lost_tricks.LostTricks,
    target.Target,
    board.Board,
    endless.Endless,
    tie_break.TieBreak,
    lowest_wins.LowestWins,
)
ROLES = tuple(rule.role for rule in RULES if rule.role)
