from scorekeeper.rules.names import name_key

from .models import League, Player


def player_named(league: League, name: str, *, guest: bool = False) -> Player:
    """Return the league's player of this name, whatever its case; a new name becomes a player."""
    player, _created = league.players.get_or_create(
        key=name_key(name), defaults={"name": name, "guest": guest}
    )
    return player
