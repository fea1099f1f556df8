"""The points move pieces on a board, so the table names the winner when it ends the game."""

from .rule import Rule


class Board(Rule):
    settings = ("board",)
    names_winner = True
