"""The game itself, with no Django.

>>> from scorekeeper.rules import Game
>>> game = Game(["Alice", "Ben", "Cara"], preset="oh-hell", top=3)
>>> game.bid("Alice", 1)
>>> game.bid("Ben", 2)
>>> game.bid("Cara", 0)
Traceback (most recent call last):
scorekeeper.rules.errors.HookError: The hook: Cara can't bid 0, as the bids would add up to 3.
>>> game.bid("Cara", 1)
>>> game.took("Alice", 1)
>>> game.took("Ben", 2)
>>> game.took("Cara", 0)
>>> game.totals
{'Alice': 11, 'Ben': 12, 'Cara': 0}
>>> game.turn
'Ben'

Behind this door, a game is its rules, its seats and a `log` of `entries`. The `sheet` follows from
those.
"""

from .errors import RuleError
from .game import Game

__all__ = ["Game", "RuleError"]
