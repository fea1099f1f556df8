from django.dispatch import Signal

# Sent with `game_id` once a change to a game, or its deletion, is committed.
game_changed = Signal()
