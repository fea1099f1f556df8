"""The files that the pages and the API both hand out."""

from django.http import Http404, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _

from accounts.models import User
from scorekeeper.games.models import Game
from scorekeeper.leagues.models import League
from scorekeeper.standings.visits import season_called

from .account import data_of
from .archive.writing import archive_of
from .exporting import tables
from .exporting.files import to_csv, to_xlsx
from .exporting.walking import Progress, unwatched

TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "json": "application/json",
    "zip": "application/zip",
}
WRITERS = {"csv": to_csv, "xlsx": to_xlsx}


def game_file(game: Game, ending: str) -> HttpResponse:
    return _spreadsheet(tables.game_table(game), f"{game} {game.played_on}", ending)


def league_file(league: League, ending: str, progress: Progress = unwatched) -> HttpResponse:
    return _spreadsheet(tables.league_table(league, progress), str(league), ending)


def standings_file(league: League, season_wanted: str | None, ending: str) -> HttpResponse:
    season = season_called(list(league.seasons.all()), season_wanted)
    table = tables.standings_table(league, season)
    return _spreadsheet(table, f"{league} {table.title} {season or ''}", ending)


def archive_file(league: League, progress: Progress = unwatched) -> HttpResponse:
    return _attachment(archive_of(league, progress), f"{league} {league.today()}", "json")


def account_file(user: User, progress: Progress = unwatched) -> HttpResponse:
    return _attachment(data_of(user, progress), _("My Scorekeeper data"), "zip")


def _spreadsheet(table: tables.Table, title: str, ending: str) -> HttpResponse:
    if ending not in WRITERS:
        raise Http404
    return _attachment(WRITERS[ending](table), title, ending)


def _attachment(content: bytes, title: str, ending: str) -> HttpResponse:
    name = f"{slugify(title, allow_unicode=True) or 'scorekeeper'}.{ending}"
    response = HttpResponse(content, content_type=TYPES[ending])
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    response["Cache-Control"] = "private, no-store"
    return response
