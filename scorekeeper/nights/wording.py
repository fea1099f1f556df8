"""A night in sentences."""

from collections.abc import Sequence
from uuid import UUID

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scorekeeper.leagues.models import League
from scorekeeper.rules.phrases import listed
from scorekeeper.standings.wording import how_it_ranks

from .leaderboard import Standing, winners
from .models import Night, Table
from .progress import Playing, places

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


def who_goes_where(night: Night, tables: list[Playing]) -> dict[UUID, str]:
    """Name each game that hasn't begun, and tell those who last sat at its table where they go."""
    waiting = [table for table in tables if not table.progress.has_begun]
    if not waiting:
        return {}
    before = night.tables.filter(round=night.seated - 1)
    sat_at = dict(before.values_list("game__seats__player__name", "number"))
    sentences = {
        one.number: [f"{Table(round=night.seated, number=one.number)}."] for one in waiting
    }
    for place in places(night, tables):
        if (number := sat_at.get(place.name)) not in sentences:
            continue
        if place.table is None:
            sentence = _("%(name)s watches.")
        elif place.table == number:
            sentence = _("%(name)s stays.")
        else:
            sentence = _("%(name)s goes to table %(table)d.")
        sentences[number].append(sentence % place._asdict())
    return {table.game_id: " ".join(sentences[table.number]) for table in waiting}
