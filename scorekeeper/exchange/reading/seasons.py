"""With one figure a player for each game, that figure may be no game's total."""

from collections import defaultdict
from dataclasses import replace
from datetime import date
from itertools import pairwise

from scorekeeper.rules.i18n import gettext as _

from .cells import figure
from .choices import ScoreColumn
from .drafts import GameDraft
from .model import Warnings
from .tables import Table


def without_season_total(table: Table) -> Table:
    """Beside each game's score, a total that adds it to an earlier one is the season's."""
    at = table.shared.get("total")
    if table.by_hand or at is None or at in table.settled or "points" not in table.shared:
        return table
    rows = [
        (table.cell(row, "player"), figure(table.cell(row, "points")) or 0, figure(row.at(at)) or 0)
        for row in table.body
    ]
    totals = {(who, total) for who, _got, total in rows}
    adds = [(who, total - got) in totals for who, got, total in rows if got and got != total]
    if sum(adds) < max(2, len(adds) / 2):
        return table
    return replace(table, columns=tuple(c for c in table.columns if c.index != at))


def played(
    drafts: list[GameDraft], chosen: ScoreColumn | None, warnings: Warnings
) -> list[GameDraft]:
    """Ask about games in which nobody scored, and about totals that rise from game to game."""
    games, runs = [], defaultdict(list)
    for game in drafts:
        scored = any(total.points for total in game.totals.values())
        if scored or not game.totals or any(row.meaning for row in game.rows):
            games.append(game)
            continue
        for row in game.rows:
            warnings.add("doubt", _("Nobody scored in this game, so it is left out."), row.place)
    for game in sorted(games, key=lambda game: game.played_on or date.min):
        for seat, total in game.totals.items():
            runs[game.players[seat]].append((game, seat, total.points))
    steps = [(*now, before[2]) for run in runs.values() for before, now in pairwise(run)]
    first, last = (sum(run[at][2] for run in runs.values()) for at in (0, -1))
    rises = sum(now >= before for _game, _seat, now, before in steps)
    if len(games) < 3 or rises < max(6, 0.9 * len(steps)) or last <= 2 * abs(first):
        return games
    if not chosen:
        problem = _(
            "The scores rise from game to game. "
            "Choose “Running totals” if they add up the season, or else “Per hand”."
        )
        warnings.add("ambiguous-score-column", problem, games[0].place)
    for game, seat, now, before in steps if chosen == "running" else ():
        game.totals[seat] = game.totals[seat]._replace(points=now - before)
    for game in games if chosen == "running" else ():
        # A total that stands still is that of someone who was away.
        came = {game.players[seat]: total for seat, total in game.totals.items() if total.points}
        game.players, game.totals = list(came), dict(enumerate(came.values()))
    return games
