from typing import Any

from django import template

from scorekeeper.games.models import Game
from scorekeeper.standings.statistics import Statistics
from scorekeeper.standings.table import table_of
from scorekeeper.standings.tally import worth_of
from scorekeeper.standings.wording import what_changed

register = template.Library()


@register.simple_tag
def change_in_table(game: Game) -> dict[str, Any] | None:
    """Return what this game did to its season's table, as that stood just after it."""
    results = {result.player_id: result for result in game.results.all()}
    if not results:
        return None
    league = game.league
    season = league.seasons.filter(starts__lte=game.played_on, ends__gte=game.played_on).first()
    table = table_of(league, season, up_to=next(iter(results.values())).order)
    rows = [
        (row, worth_of(results[row.player.pk], league))
        for row in table.rows
        if row.player.pk in results
    ]
    return {"season": season, "sentence": what_changed(table), "rows": rows}


@register.filter
def lean_bar(statistics: Statistics) -> list[dict[str, Any]]:
    """Split a bar 100 wide into bids too high, exact and too low."""
    counts = {
        "high": statistics.too_high,
        "exact": statistics.overall.made,
        "low": statistics.too_low,
    }
    whole, x, parts = sum(counts.values()) or 1, 0.0, []
    for name, count in counts.items():
        parts.append({"name": name, "x": f"{x:.1f}", "width": f"{100 * count / whole:.1f}"})
        x += 100 * count / whole
    return parts
