"""Parts of a game that several pages draw."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from scorekeeper.games.display import chart, plain_pad, sheet_rows
from scorekeeper.rules import explain, house_sentences, reach, scoring_words, trumps, wording
from scorekeeper.rules.sheet import Sheet
from scorekeeper.rules.table_rules import Rules

register = template.Library()

register.filter(trumps.trump_name)
register.filter(trumps.trump_symbol)
register.filter(explain.announcement)
register.filter(explain.result_headline)
register.filter(reach.reach_sentence)
register.filter(scoring_words.made_sentence)
register.filter(scoring_words.missed_sentence)
register.filter(wording.figure)
register.filter(plain_pad.undo_entries)
register.filter(plain_pad.team_rows)
register.filter("in_order", sheet_rows.standings)


@register.simple_tag
def ladder(sizes: Sequence[int], current: int = 0) -> SafeString:
    """Draw a bar for each hand, as tall as the hand is large."""
    return _ladder(tuple(sizes), current)


@lru_cache(maxsize=512)
def _ladder(sizes: tuple[int, ...], current: int) -> SafeString:
    heights = [4 + 16 * cards // max(sizes) for cards in sizes]
    bars = [
        {"x": 10 * index, "y": 20 - height, "height": height, "number": index + 1}
        for index, height in enumerate(heights)
    ]
    context = {"bars": bars, "width": 10 * len(sizes) - 1, "current": current}
    return render_to_string("games/parts/ladder.svg", context)


@register.inclusion_tag("games/parts/rules_summary.html")
def rules_summary(
    rules: Rules, players: int, names: Sequence[str] = (), *, choosing: bool = False
) -> dict[str, Any]:
    return {
        "headline": explain.ladder_headline(rules),
        "sizes": rules.sizes,
        "top": rules.top,
        "sentences": explain.rule_sentences(rules, players, names, choosing=choosing),
    }


@register.inclusion_tag("games/parts/sheet.html")
def score_sheet(sheet: Sheet, game_url: str = "") -> dict[str, Any]:
    """Draw the sheet. With `game_url`, its cells lead to corrections."""
    rows = sheet_rows.sheet_rows(sheet)
    if sheet.paper_totals:
        rows = [row for row in rows if row.written]
    return {
        "rows": rows,
        "names": [sheet.names[seat] for seat in sheet.circle],
        "totals": [sheet.totals[seat] for seat in sheet.circle],
        "rules": sheet.rules,
        "teams": house_sentences.teams_sentence(sheet.rules, sheet.names),
        "flagged": any(row.flagged for row in rows),
        "from_paper": sheet.paper_totals is not None,
        "latecomers": explain.latecomers_sentence(sheet),
        "reach": reach.reach_sentence(sheet),
        "game_url": game_url,
    }


@register.filter
def row_html(row: sheet_rows.Row, game_url: str) -> SafeString:
    return _row_html(row, game_url and f"{game_url}hands/{row.number}/")


# A tap changes one row, and drawing the others again would be most of the cost of a live update.
@lru_cache(maxsize=8192)
def _row_html(row: sheet_rows.Row, url: str) -> SafeString:
    return render_to_string("games/parts/sheet_row.html", {"row": row, "url": url})


@register.simple_tag
def totals_chart(sheet: Sheet) -> SafeString:
    return _totals_chart(chart.totals_series(sheet), get_language())


# The chart changes once a hand, not with every tap.
@lru_cache(maxsize=1024)
def _totals_chart(series: tuple[chart.Series, ...], _language: str) -> SafeString:
    return render_to_string("games/parts/chart.html", {"chart": chart.totals_chart(series)})


@register.inclusion_tag("games/parts/standings.html")
def standings(sheet: Sheet) -> dict[str, Any]:
    return {
        "standings": sheet_rows.standings(sheet),
        "scored": sheet.has_scores or sheet.winner is not None,
        "bids": sheet.rules.bids,
    }
