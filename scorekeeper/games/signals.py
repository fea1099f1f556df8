"""News for whoever cares to listen. A step that must run is in `leagues.bookkeeping`."""

from django.dispatch import Signal

# Sent with `game_id` once a change to a game, or its deletion, is committed.
game_changed = Signal()

# Sent with `game` inside the transaction that changes a game which is over, or was until now.
# `deleted` is passed, as true, if the game is about to go.
result_changed = Signal()

# Sent with the players `gone` and `kept` inside the transaction that merges them.
players_merged = Signal()
