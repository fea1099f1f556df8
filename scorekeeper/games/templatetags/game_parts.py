"""Parts of a game that several pages draw."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from scorekeeper.games.display import bg_stats, captions, chances, chart, plain_pad, sheet_rows
from scorekeeper.games.display.shown import shown_places, shown_rows
from scorekeeper.rules import examples, explain, reach, scoring_words, trumps, wording
from scorekeeper.rules.hand import Hand
from scorekeeper.rules.names import column_names, row_names, short_names
from scorekeeper.rules.sheet import Sheet
from scorekeeper.rules.story.chances import has_chances
from scorekeeper.rules.table_rules import Rules

register = template.Library()

register.filter(trumps.trump_name)
register.filter(trumps.trump_symbol)
register.filter(explain.announcement)
register.filter(explain.result_headline)
register.filter(reach.reach_sentence)
register.filter(scoring_words.made_sentence)
register.filter(scoring_words.missed_sentence)
register.filter(wording.cards_phrase)
register.filter(wording.figure)
register.filter(plain_pad.undo_entries)
register.filter(plain_pad.team_rows)
register.filter(captions.hand_title)
register.filter(captions.ending_notes)
register.filter(captions.who_is_ahead)
register.filter(bg_stats.bg_stats_url)
register.filter(chances.chances_of)
register.filter(has_chances)


@register.filter
def in_order(sheet: Sheet, room: int = 26) -> list[sheet_rows.Standing]:
    """List the players, best first, with names of at most `room` letters."""
    return shown_places(sheet, short_names(sheet.names, room))


@register.filter
def is_ended_by_hand(sheet: Sheet) -> bool:
    return (sheet.rules.board or sheet.rules.endless) and sheet.rules.target is None


@register.filter
def row_name(name: str, sheet: Sheet) -> str:
    return row_names(sheet.names)[sheet.names.index(name)]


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
    rules: Rules,
    players: int,
    names: Sequence[str] = (),
    *,
    hands: Sequence[Hand] = (),
) -> dict[str, Any]:
    """Read the rules back. A game under way gives its `hands`, which the table may have changed."""
    dealt = [hand.cards for hand in hands[: len(rules.sizes)]]
    return {
        "headline": explain.ladder_headline(rules, dealt),
        "sizes": dealt or rules.sizes,
        "sentences": explain.rule_sentences(rules, players, names),
    }


@register.inclusion_tag("games/parts/examples.html")
def worked_examples(rules: Rules, players: int, name: str = "") -> dict[str, Any]:
    return {"examples": examples.worked_examples(rules, players), "cards": rules.top, "name": name}


@register.inclusion_tag("games/parts/sheet.html")
def score_sheet(sheet: Sheet, game_url: str = "", me: int | None = None) -> dict[str, Any]:
    """Draw the sheet. With `game_url`, its cells lead to corrections."""
    names = column_names(sheet.names)
    return {
        "rows": shown_rows(sheet),
        "names": [names[seat] for seat in sheet.circle],
        "own_column": None if me is None else sheet.circle.index(me),
        "totals": [sheet.totals[seat] for seat in sheet.circle],
        "notes": captions.legend(sheet) + captions.totals_notes(sheet),
        "reach": reach.reach_sentence(sheet),
        "game_url": game_url,
    }


@register.filter
def row_html(row: sheet_rows.Row, game_url: str) -> SafeString:
    return _row_html(row, game_url and f"{game_url}hands/{row.number}/")


# A tap changes one row, and drawing the others again would be most of the cost of a live update.
@lru_cache(maxsize=16384)
def _row_html(row: sheet_rows.Row, url: str) -> SafeString:
    return render_to_string("games/parts/sheet_row.html", {"row": row, "url": url})


@register.simple_tag
def totals_chart(sheet: Sheet) -> SafeString:
    return _totals_chart(chart.totals_series(sheet), get_language())


# The chart changes once a hand, not with every tap.
@lru_cache(maxsize=2048)
def _totals_chart(series: tuple[chart.Series, ...], _language: str) -> SafeString:
    return render_to_string("games/parts/chart.html", {"chart": chart.totals_chart(series)})


@register.inclusion_tag("games/parts/standings.html")
def standings(sheet: Sheet, me: int | None = None) -> dict[str, Any]:
    return {
        "me": me,
        "standings": shown_places(sheet, short_names(sheet.names, 16, lines=2)),
        "scored": sheet.has_scores or sheet.winner is not None,
        "bids": sheet.rules.bids,
    }
