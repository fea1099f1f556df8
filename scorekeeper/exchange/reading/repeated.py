"""A sheet often shows its games once more, in another table or on a worksheet of results."""

from collections import defaultdict
from dataclasses import replace

from scorekeeper.rules.i18n import gettext as _
from scorekeeper.rules.names import name_key

from .errors import Place
from .model import Game, Warnings
from .tables import Table

# A game is held against this many others at most, which bounds the work on a sheet with no dates.
_COMPARED = 50


def once_each(
    read: list[tuple[Table, list[Game]]], taken: dict[Place, str], warnings: Warnings
) -> tuple[Game, ...]:
    """Keep the fullest account of each game. Ask about a table that only resembles another."""
    kept: dict[tuple[int, int], Game] = {}
    by_players: dict[tuple[frozenset[str], object], list[tuple[int, int]]] = defaultdict(list)
    came: dict[object, dict[object, set[str]]] = defaultdict(lambda: defaultdict(set))
    for at, (table, games) in sorted(enumerate(read), key=lambda one: not one[1][0].has_hands):
        # Tables of hands that are laid out alike are a game each, not two accounts of one.
        kind = frozenset(column.role for column in table.columns) if table.by_hand else at
        keys = {name: name_key(name) for name in {name for g in games for name in g.players}}
        repeats = resembling = 0
        for number, game in enumerate(games):
            players = frozenset(map(keys.__getitem__, game.players))
            days = (game.played_on or "any", "undated")
            rivals = (key for day in days for key in by_players[players, day][-_COMPARED:])
            if twin := next((key for key in rivals if _same(kept[key], game)), None):
                problem = _("Another game has the same date, players and totals as this one.")
                warnings.add("repeated-game", problem, Place(game.worksheet, game.row))
            if twin and twin[0] != at:
                kept[twin] = replace(kept[twin], played_on=kept[twin].played_on or game.played_on)
                repeats += 1
                continue
            others = (names for day in days for other, names in came[day].items() if other != kind)
            resembling += any(2 * len(players & names) > len(players) for names in others)
            kept[at, number] = game
            for day in (game.played_on or "undated", "any"):
                by_players[players, day].append((at, number))
                came[day][kind] |= players
        if games and repeats == len(games):
            _forget(table, taken, warnings)
        elif 0 < resembling == len(games) - repeats and table.header and not table.header.meaning:
            problem = _("This table has the players and days of another. Are these more games?")
            warnings.add("doubt", problem, table.place)
    return tuple(kept[key] for key in sorted(kept))


def _forget(table: Table, taken: dict[Place, str], warnings: Warnings) -> None:
    """Nothing is used of a table that only repeats others, so nothing is asked about it."""
    places = {table.place, *(row.place for row in table.body)}
    warnings[:] = [
        w for w in warnings if w.code == "repeated-game" or (w.worksheet, w.row) not in places
    ]
    for place in places:
        taken.pop(place, None)


def _same(one: Game, other: Game) -> bool:
    def plays(game: Game) -> set[object]:
        seats = enumerate(map(name_key, game.players))
        if one.hands and other.hands:
            return {(name, *((h.bids[s], h.tricks[s]) for h in game.hands)) for s, name in seats}
        return {(name, game.totals[seat]) for seat, name in seats}

    return plays(one) == plays(other)
