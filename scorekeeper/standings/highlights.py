"""A game's highlights: those on its sheet, and any record that it set in its league."""

from collections.abc import Iterator
from dataclasses import replace

from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scorekeeper.games.models import Game
from scorekeeper.rules.phrases import figure, listed
from scorekeeper.rules.story.highlights import Highlight, highlights

from .models import Result

MOST_HIGHLIGHTS = 3
# In a league's first games, everything is a record.
GAMES_BEFORE_A_RECORD = 5


def highlights_of(game: Game) -> list[Highlight]:
    """A record is one that beat all the league's games up to then. Guests hold none."""
    if game.sheet.current:
        return []
    results = game.results.filter(player__guest=False).defer("bids", "career", "season")
    seat_of = dict(game.seats.values_list("player", "number"))
    by_seat = {seat_of[one.player_id]: one for one in results if one.player_id in seat_of}
    told = [_with_record(one, by_seat) for one in highlights(game.sheet)]
    told += _best_score(game, by_seat)
    kept = sorted(told, key=lambda one: not one.is_record)[:MOST_HIGHLIGHTS]
    return [one for one in told if one in kept]


def _with_record(highlight: Highlight, by_seat: dict[int, Result]) -> Highlight:
    holder = next((by_seat[seat] for seat in highlight.seats if seat in by_seat), None)
    if holder is None or highlight.kind not in {"run", "comeback"}:
        return highlight
    # Comebacks are in points, so only games of one kind can be compared.
    alike = Q(kind=holder.kind) if highlight.kind == "comeback" else Q()
    as_good = Q(**{f"{highlight.kind}__gte": highlight.figure})
    if getattr(holder, highlight.kind) != highlight.figure or not _beats(holder, alike, as_good):
        return highlight
    return replace(highlight, sentence=f"{highlight.sentence} {_('A new record.')}", is_record=True)


def _best_score(game: Game, by_seat: dict[int, Result]) -> Iterator[Highlight]:
    sheet = game.sheet
    best = max(sheet.totals, key=sheet.rules.merit)
    seats = tuple(seat for seat in sorted(by_seat) if sheet.totals[seat] == best)
    as_good = Q(total__lte=best) if sheet.rules.lowest_wins else Q(total__gte=best)
    if seats and _beats(by_seat[seats[0]], Q(kind=by_seat[seats[0]].kind), as_good):
        said = ngettext(
            "%(names)s scored %(total)s, the best yet by these rules.",
            "%(names)s scored %(total)s, the best yet by these rules.",
            len(seats),
        )
        facts = {"names": listed([sheet.names[seat] for seat in seats]), "total": figure(best)}
        title = _("A record score")
        yield Highlight("score", title, said % facts, seats, figure=best, is_record=True)


def _beats(result: Result, alike: Q, as_good: Q) -> bool:
    earlier = Result.objects.filter(alike, league=result.league_id, order__lt=result.order)
    earlier = earlier.filter(player__guest=False)
    if earlier.filter(as_good).exists():
        return False
    games = earlier.order_by("order").values("order").distinct()[:GAMES_BEFORE_A_RECORD]
    return len(games) == GAMES_BEFORE_A_RECORD
