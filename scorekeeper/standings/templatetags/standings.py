from typing import Any

from django import template

from scorekeeper.games.models import Game
from scorekeeper.standings.highlights import highlights_of
from scorekeeper.standings.models import order_of, within
from scorekeeper.standings.statistics import Statistics
from scorekeeper.standings.table import table_of
from scorekeeper.standings.tally import dropped_games, worth_of
from scorekeeper.standings.wording import what_changed, who_leads

register = template.Library()

register.filter(highlights_of)


@register.simple_tag
def change_in_table(game: Game) -> dict[str, Any] | None:
    """Return what this game did to its season's table, as that stood just after it.

    If it ended after a game that counts as later, the table never stood so: give it as it is now.
    """
    results = {result.player_id: result for result in game.results.all()}
    if not results:
        return None
    league = game.league
    season = league.seasons.filter(starts__lte=game.played_on, ends__gte=game.played_on).first()
    counted, order = within(league.results.all(), season), order_of(game)
    in_turn = not counted.filter(order__gt=order, game__changed_at__lt=game.changed_at).exists()
    if in_turn:
        counted = counted.filter(order__lte=order)
    table = table_of(league, season, up_to=order if in_turn else None)
    rows = [
        (
            row,
            worth_of(results[row.player.pk], league),
            game.pk in dropped_games(counted.filter(player=row.player), league),
        )
        for row in table.rows
        if row.player.pk in results
    ]
    sentence = what_changed(table) if in_turn else who_leads(table)
    return {"season": season, "sentence": sentence, "rows": rows, "in_turn": in_turn}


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
