"""What a league has learned from its imports: who is meant by a name, and how its sheets read."""

from collections.abc import Mapping
from typing import Any

from django.dispatch import receiver

from scorekeeper.exchange.models import Memory
from scorekeeper.games.signals import players_merged
from scorekeeper.leagues.models import League, Player

MOST_SHEETS = 20


def memory_of(league: League) -> Memory:
    return Memory.objects.filter(league=league).first() or Memory(league=league)


def nicknames(league: League) -> dict[str, str]:
    """Return players' names by the key of a name that they went by, and that no player has."""
    players = {str(player.pk): player for player in league.players.all()}
    taken = {player.key for player in players.values()}
    known = memory_of(league).names.items()
    return {key: players[pk].name for key, pk in known if pk in players and key not in taken}


def known_sheet(league: League, headings: list[str]) -> dict[str, Any] | None:
    return next((one for one in memory_of(league).sheets if _is_like(one, headings)), None)


def remember(league: League, names: Mapping[str, Player], sheet: dict[str, Any] | None) -> None:
    """Every name is kept, not only nicknames, so that a player who is renamed is still found."""
    memory = memory_of(league)
    memory.names |= {key: str(player.pk) for key, player in names.items()}
    if sheet:
        others = [one for one in memory.sheets if not _is_like(one, sheet["headings"])]
        memory.sheets = [sheet, *others][:MOST_SHEETS]
    memory.save()


def _is_like(sheet: dict[str, Any], headings: list[str]) -> bool:
    """Players come and go, so most of the headings will do."""
    known = set(sheet["headings"])
    return 3 * len(known.intersection(headings)) >= 2 * len(known) > 0 or known == set(headings)


@receiver(players_merged)
def on_players_merged(gone: Player, kept: Player, **signal: Any) -> None:
    names = memory_of(kept.league).names.items()
    keys = [gone.key, *(key for key, pk in names if pk == str(gone.pk))]
    remember(kept.league, dict.fromkeys(keys, kept), None)
