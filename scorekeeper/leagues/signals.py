"""News for whoever cares to listen. A step that must run is in `leagues.bookkeeping`."""

from django.dispatch import Signal

# Sent with `league` inside the transaction that changes how its games are added up.
reckoning_changed = Signal()
