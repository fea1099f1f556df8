"""A night in sentences."""

from collections.abc import Sequence

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scorekeeper.leagues.models import League
from scorekeeper.rules.phrases import listed
from scorekeeper.standings.wording import how_it_ranks

from .leaderboard import Standing, winners
from .models import Night, Table
from .progress import places, tables_of

_MOST_NAMED = 4


def stage(night: Night) -> str:
    if not night.seated:
        return _("No round is seated yet")
    return _("Round %(round)d of %(rounds)d") % {"round": night.seated, "rounds": night.rounds}


def headline(night: Night, standings: Sequence[Standing]) -> str:
    return who_won(winners(standings)) if night.is_over else stage(night)


def who_won(won: Sequence[Standing]) -> str:
    if not won:
        return _("No game was finished")
    if len(won) > _MOST_NAMED:
        return _("%(players)d players share the night") % {"players": len(won)}
    sentence = ngettext("%(names)s wins the night", "%(names)s win the night", len(won))
    return sentence % {"names": listed([one.name for one in won])}


def byline(night: Night) -> str:
    return f"{night.league} · {night} · {date_format(night.played_on, _('j M Y'))}"


def how_it_counts(night: Night, standings: Sequence[Standing]) -> str:
    by = _("A game is worth the share of opponents that you finish above, from 0 to 1.")
    if night.ranking:
        by = how_it_ranks(League(ranking=night.ranking, place_points=night.place_points))
    sentences = [by, _("Equal points go by total score.")]
    if any(row.final_place for row in standings):
        sentences.append(_("The finalists come first, in the order of the final."))
    return " ".join(sentences)


def who_goes_where(table: Table) -> str:
    """Name a table's game, and tell those who sat there in the round before where they go."""
    night = table.night
    before = night.tables.filter(round=table.round - 1, number=table.number)
    sat_here = set(before.values_list("game__seats__player__name", flat=True))
    sentences = [f"{table}."]
    for place in places(night, tables_of(night, table.round)) if sat_here else []:
        if place.name not in sat_here:
            continue
        if place.table is None:
            sentence = _("%(name)s watches.")
        elif place.table == table.number:
            sentence = _("%(name)s stays.")
        else:
            sentence = _("%(name)s goes to table %(table)d.")
        sentences.append(sentence % place._asdict())
    return " ".join(sentences)
