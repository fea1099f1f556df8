from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import logged_in
from scorekeeper.api.paging import PAGE, paged
from scorekeeper.api.schema import json_body, page_of, replies
from scorekeeper.leagues import lifecycle
from scorekeeper.leagues.access import membership_for
from scorekeeper.leagues.models import Role
from scorekeeper.leagues.seasons import delete_season, save_season
from scorekeeper.rules import values

from . import shapes


class LeaguesView(APIView):
    @extend_schema(
        operation_id="leagues_list",
        parameters=[PAGE],
        responses=replies(200, page_of(shapes.LEAGUE)),
    )
    def get(self, request: Request) -> Response:
        """List your leagues."""
        members = logged_in(request).memberships.select_related("league").order_by("created_at")
        return paged(request, members, shapes.league_json)

    @extend_schema(request=json_body(shapes.NEW_LEAGUE), responses=replies(201, shapes.LEAGUE))
    def post(self, request: Request) -> Response:
        """Start a league, with you as its owner."""
        league = lifecycle.start_league(owner=logged_in(request), settings=request.data)
        return _league(request, league.pk, status=201)


class LeagueView(APIView):
    @extend_schema(responses=replies(200, shapes.LEAGUE))
    def get(self, request: Request, league_id: UUID) -> Response:
        """Get a league."""
        return _league(request, league_id)

    @extend_schema(request=json_body(shapes.LEAGUE_CHANGES), responses=replies(200, shapes.LEAGUE))
    def patch(self, request: Request, league_id: UUID) -> Response:
        """Change a league. Games that have begun keep their rules."""
        membership_for(logged_in(request), league_id, Role.OWNER)
        lifecycle.edit_league(league_id=league_id, settings=request.data)
        return _league(request, league_id)

    @extend_schema(responses=replies(204, None))
    def delete(self, request: Request, league_id: UUID) -> Response:
        """Delete a league with all its games."""
        membership_for(logged_in(request), league_id, Role.OWNER, private=False)
        lifecycle.delete_league(league_id=league_id)
        return Response(status=204)


class PublicLinkView(APIView):
    @extend_schema(request=None, responses=replies(200, shapes.LEAGUE))
    def put(self, request: Request, league_id: UUID) -> Response:
        """Make a public link to the standings and their games."""
        membership_for(logged_in(request), league_id, Role.OWNER, private=False)
        lifecycle.set_public(league_id=league_id, public=True)
        return _league(request, league_id)

    @extend_schema(responses=replies(204, None))
    def delete(self, request: Request, league_id: UUID) -> Response:
        """Revoke the public link."""
        membership_for(logged_in(request), league_id, Role.OWNER, private=False)
        lifecycle.set_public(league_id=league_id, public=False)
        return Response(status=204)


class SeasonsView(APIView):
    @extend_schema(parameters=[PAGE], responses=replies(200, page_of(shapes.SEASON)))
    def get(self, request: Request, league_id: UUID) -> Response:
        """List a league's seasons, latest first."""
        league = membership_for(logged_in(request), league_id, Role.VIEWER).league
        return paged(request, league.seasons.all(), shapes.season_json)

    @extend_schema(request=json_body(shapes.NEW_SEASON), responses=replies(201, shapes.SEASON))
    def post(self, request: Request, league_id: UUID) -> Response:
        """Add a season. Seasons may not overlap."""
        return _save_season(request, league_id, None)


class SeasonView(APIView):
    @extend_schema(request=json_body(shapes.NEW_SEASON), responses=replies(200, shapes.SEASON))
    def put(self, request: Request, league_id: UUID, season_id: UUID) -> Response:
        """Change a season."""
        return _save_season(request, league_id, season_id)

    @extend_schema(responses=replies(204, None))
    def delete(self, request: Request, league_id: UUID, season_id: UUID) -> Response:
        """Delete a season. Its games stay."""
        membership_for(logged_in(request), league_id, Role.OWNER)
        delete_season(league_id=league_id, season_id=season_id)
        return Response(status=204)


def _league(request: Request, league_id: UUID, status: int = 200) -> Response:
    member = membership_for(logged_in(request), league_id, Role.VIEWER)
    return Response(shapes.league_json(member), status=status)


def _save_season(request: Request, league_id: UUID, season_id: UUID | None) -> Response:
    membership_for(logged_in(request), league_id, Role.OWNER)
    given = values.record(request.data, "season", ("name", "starts", "ends"))
    days = {field: values.day(given.get(field), field) for field in ("starts", "ends")}
    season = save_season(league_id=league_id, season_id=season_id, name=given.get("name"), **days)
    return Response(shapes.season_json(season), status=200 if season_id else 201)
