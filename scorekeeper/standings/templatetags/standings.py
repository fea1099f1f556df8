from typing import Any

from django import template

from scorekeeper.games.models import Game
from scorekeeper.standings.models import order_of
from scorekeeper.standings.statistics import Statistics
from scorekeeper.standings.table import table_of, within
from scorekeeper.standings.tally import dropped_games, worth_of
from scorekeeper.standings.wording import what_changed, who_leads

register = template.Library()


@register.simple_tag
def change_in_table(game: Game) -> dict[str, Any] | None:
    """Return what this game did to its season's table, and its players' rows as they now are."""
    results = {result.player_id: result for result in game.results.all()}
    if not results:
        return None
    league = game.league
    season = league.seasons.filter(starts__lte=game.played_on, ends__gte=game.played_on).first()
    table, counted = table_of(league, season), within(league.results.all(), season)
    rows = [
        (
            row,
            worth_of(results[row.player.pk], league),
            game.pk in dropped_games(counted.filter(player=row.player), league),
        )
        for row in table.rows
        if row.player.pk in results
    ]
    # A table's movement is that of its last game, which need not be the one that ended last.
    is_last = not counted.filter(order__gt=order_of(game)).exists()
    sentence = what_changed(table) if is_last else who_leads(table)
    return {"season": season, "sentence": sentence, "rows": rows, "is_last": is_last}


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
