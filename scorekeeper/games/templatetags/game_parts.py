"""Parts of a game that several pages draw."""

from collections.abc import Sequence
from typing import Any

from django import template

from scorekeeper.games.display import chart, plain_pad, sheet_rows
from scorekeeper.rules import explain, house_sentences, reach, trumps
from scorekeeper.rules.sheet import Sheet
from scorekeeper.rules.table_rules import Rules

register = template.Library()

register.filter(trumps.trump_name)
register.filter(trumps.trump_symbol)
register.filter(explain.announcement)
register.filter(explain.result_headline)
register.filter(reach.reach_sentence)
register.filter(plain_pad.undo_entries)
register.filter("in_order", sheet_rows.standings)


@register.inclusion_tag("games/parts/ladder.svg")
def ladder(sizes: Sequence[int], current: int = 0) -> dict[str, Any]:
    """Draw a bar for each hand, as tall as the hand is large."""
    heights = [4 + 16 * cards // max(sizes) for cards in sizes]
    bars = [
        {"x": 10 * index, "y": 20 - height, "height": height, "number": index + 1}
        for index, height in enumerate(heights)
    ]
    return {"bars": bars, "width": 10 * len(sizes) - 1, "current": current}


@register.inclusion_tag("games/parts/rules_summary.html")
def rules_summary(rules: Rules, players: int, names: Sequence[str] = ()) -> dict[str, Any]:
    return {
        "headline": explain.ladder_headline(rules),
        "sizes": rules.sizes,
        "top": rules.top,
        "sentences": explain.rule_sentences(rules, players, names),
    }


@register.inclusion_tag("games/parts/sheet.html")
def score_sheet(sheet: Sheet, game_url: str = "") -> dict[str, Any]:
    """Draw the sheet. With `game_url`, its cells lead to corrections."""
    rows = sheet_rows.sheet_rows(sheet)
    if sheet.paper_totals:
        rows = [row for row in rows if row.hand.started or row.hand.adjustments]
    return {
        "rows": rows,
        "names": [sheet.names[seat] for seat in sheet.circle],
        "totals": [sheet.totals[seat] for seat in sheet.circle],
        "rules": sheet.rules,
        "teams": house_sentences.teams_sentence(sheet.rules, sheet.names),
        "flagged": any(row.hand.flags for row in rows),
        "from_paper": sheet.paper_totals is not None,
        "latecomers": explain.latecomers_sentence(sheet),
        "reach": reach.reach_sentence(sheet),
        "game_url": game_url,
    }


@register.inclusion_tag("games/parts/chart.html")
def totals_chart(sheet: Sheet) -> dict[str, Any]:
    return {"chart": chart.totals_chart(sheet)}


@register.inclusion_tag("games/parts/standings.html")
def standings(sheet: Sheet) -> dict[str, Any]:
    return {
        "standings": sheet_rows.standings(sheet),
        "scored": sheet.has_scores or sheet.winner is not None,
        "bids": sheet.rules.bids,
    }
