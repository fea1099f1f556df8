from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import logged_in
from scorekeeper.api.schema import json_body, replies
from scorekeeper.exchange import downloads
from scorekeeper.exchange.archive.restoring import restore
from scorekeeper.games.access import access_for
from scorekeeper.leagues.access import membership_for
from scorekeeper.leagues.models import League, Role

from . import shapes
from .files import DownloadView, FileParser, file_replies, sent_file

_ENDING = OpenApiParameter("ending", str, "path", enum=list(downloads.WRITERS))
_SEASON = OpenApiParameter("season", str, description="Its id or name. Default: all time.")
_SPREADSHEET = file_replies(*downloads.WRITERS)


class GameFileView(DownloadView):
    @extend_schema(parameters=[_ENDING], responses=_SPREADSHEET)
    def get(self, request: Request, game_id: UUID, ending: str) -> HttpResponse:
        """Download a game as csv or xlsx."""
        game = access_for(logged_in(request), game_id, Role.VIEWER).game
        return downloads.game_file(game, ending)


class LeagueFileView(DownloadView):
    @extend_schema(parameters=[_ENDING], responses=_SPREADSHEET)
    def get(self, request: Request, league_id: UUID, ending: str) -> HttpResponse:
        """Download all of a league's games as csv or xlsx."""
        return downloads.league_file(_league(request, league_id), ending)


class StandingsFileView(DownloadView):
    @extend_schema(parameters=[_ENDING, _SEASON], responses=_SPREADSHEET)
    def get(self, request: Request, league_id: UUID, ending: str) -> HttpResponse:
        """Download a league's standings as csv or xlsx."""
        season = request.query_params.get("season")
        return downloads.standings_file(_league(request, league_id), season, ending)


class ArchiveView(DownloadView):
    @extend_schema(responses=replies(200, shapes.ARCHIVE))
    def get(self, request: Request, league_id: UUID) -> HttpResponse:
        """Download a whole league, with its history, to keep or to restore on another site."""
        return downloads.archive_file(_league(request, league_id))


class RestoresView(APIView):
    parser_classes = [FileParser]

    @extend_schema(request=json_body(shapes.ARCHIVE), responses=replies(201, shapes.RESTORE))
    def post(self, request: Request) -> Response:
        """Restore an archive as a new league of yours. While its status is running, get it."""
        job = restore(user=logged_in(request), data=sent_file(request))
        return Response(shapes.restore_json(job), status=201)


class RestoreView(APIView):
    @extend_schema(responses=replies(200, shapes.RESTORE))
    def get(self, request: Request, restore_id: UUID) -> Response:
        """See how far restoring has come."""
        own = logged_in(request).restores.select_related("staging").defer("archive")
        return Response(shapes.restore_json(get_object_or_404(own, pk=restore_id)))


def _league(request: Request, league_id: UUID) -> League:
    return membership_for(logged_in(request), league_id, Role.VIEWER).league
