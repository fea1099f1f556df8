from datetime import date
from uuid import UUID

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from scorekeeper.rules.errors import InvalidError

from .lifecycle import read_title, reckon_afresh
from .limits import check_room_for_season
from .locking import locked_league
from .models import Season


def save_season(
    *, league_id: UUID, season_id: UUID | None, name: object, starts: date, ends: date
) -> Season:
    """Add a season, or change the one with `season_id`."""
    if ends < starts:
        raise InvalidError(_("The last day can't come before the first."), field="ends")
    with locked_league(league_id) as league:
        if not season_id:
            check_room_for_season(league)
        season = (
            get_object_or_404(league.seasons, pk=season_id) if season_id else Season(league=league)
        )
        season.name, season.starts, season.ends = read_title(name, "name"), starts, ends
        others = league.seasons.exclude(pk=season.pk)
        if clash := others.filter(starts__lte=ends, ends__gte=starts).first():
            problem = _("These dates overlap %(season)s. A day can be in one season only.")
            raise InvalidError(problem % {"season": clash}, field="starts")
        season.save()
        reckon_afresh(league)
    return season


def delete_season(*, league_id: UUID, season_id: UUID) -> None:
    with locked_league(league_id) as league:
        get_object_or_404(league.seasons, pk=season_id).delete()
        reckon_afresh(league)
