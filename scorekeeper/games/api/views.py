from dataclasses import asdict
from uuid import UUID

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import logged_in
from scorekeeper.api.paging import PAGE, paged
from scorekeeper.api.schema import either, json_body, list_of, page_of, replies
from scorekeeper.games import beginning, lifecycle
from scorekeeper.games.access import access_for, games_of
from scorekeeper.games.display.chances import outlook_of
from scorekeeper.games.models import ResultsMode
from scorekeeper.games.write import record
from scorekeeper.leagues.models import Role
from scorekeeper.rules import values
from scorekeeper.rules.entry_json import read_entries
from scorekeeper.rules.start import read_players

from . import shapes
from .to_json import entry_json, game_json, summary_json


class GamesView(APIView):
    @extend_schema(
        operation_id="games_list",
        parameters=[PAGE, OpenApiParameter("league", UUID, description="Only this league's.")],
        responses=replies(200, page_of(shapes.GAME_SUMMARY)),
    )
    def get(self, request: Request) -> Response:
        """List your games, latest first."""
        games = games_of(logged_in(request))
        if "league" in request.query_params:
            games = games.filter(league=values.uuid(request.query_params["league"], "league"))
        return paged(request, games, summary_json)

    @extend_schema(
        request=json_body(shapes.NEW_GAME),
        responses=replies(201, shapes.GAME, 409) | replies(200, shapes.GAME),
    )
    def post(self, request: Request) -> Response:
        """Start a game. With an id, sending it again changes nothing and answers 200."""
        given = values.record(request.data, "game", beginning.FIELDS)
        game, is_new = beginning.begin_game(logged_in(request), given)
        return Response(game_json(game), status=201 if is_new else 200)


class GameView(APIView):
    @extend_schema(responses=replies(200, shapes.GAME))
    def get(self, request: Request, game_id: UUID) -> Response:
        """Get a game, with every hand of its ladder."""
        return Response(game_json(access_for(logged_in(request), game_id, Role.VIEWER).game))

    @extend_schema(request=json_body(shapes.GAME_CHANGES), responses=replies(200, shapes.GAME))
    def patch(self, request: Request, game_id: UUID) -> Response:
        """Rename a game, change its date or its players, or move it into a league."""
        access_for(logged_in(request), game_id, Role.SCORER)
        given = values.record(request.data, "game", shapes.CHANGEABLE)
        changes = beginning.labels_in(given)
        changes["league"] = beginning.league_in(logged_in(request), given)
        for flag in given.keys() & {"counts_if_ended", "shows_chances"}:
            changes[flag] = values.flag(given[flag], flag)
        if "players" in given:
            changes["players"] = read_players(given["players"])
        if "results_mode" in given:
            mode = values.one_of(given["results_mode"], "results_mode", ResultsMode.values)
            changes["results_mode"] = mode
        return Response(game_json(lifecycle.edit_game(game_id=game_id, **changes)))

    @extend_schema(responses=replies(204, None))
    def delete(self, request: Request, game_id: UUID) -> Response:
        """Delete a game and its history."""
        access_for(logged_in(request), game_id, Role.SCORER)
        lifecycle.delete_game(game_id=game_id)
        return Response(status=204)


class ChancesView(APIView):
    @extend_schema(responses=replies(200, shapes.CHANCES))
    def get(self, request: Request, game_id: UUID) -> Response:
        """Get each seat's chance of winning. The same sheet gives the same figures."""
        sheet = access_for(logged_in(request), game_id, Role.VIEWER).game.sheet
        found = outlook_of(sheet)
        needs = [
            asdict(need) | {"sentence": need.sentence(sheet.names)}
            for need in (found.needs if found else ())
        ]
        return Response({"chances": found and found.chances, "needs": needs})


class EntriesView(APIView):
    @extend_schema(parameters=[PAGE], responses=replies(200, page_of(shapes.STORED_ENTRY)))
    def get(self, request: Request, game_id: UUID) -> Response:
        """List a game's history, oldest first."""
        game = access_for(logged_in(request), game_id, Role.VIEWER).game
        return paged(request, game.entries.select_related("author"), entry_json)

    @extend_schema(
        request=json_body(either(shapes.ENTRY, list_of(shapes.ENTRY))),
        responses=replies(200, shapes.GAME, 409, 422),
    )
    def post(self, request: Request, game_id: UUID) -> Response:
        """Add one entry or a list of up to 2,000, in order, all or none.

        An id that the game has seen changes nothing and succeeds, so a retry is always safe.
        Set correct to overwrite on purpose, and force to let a broken hook or total stand.
        """
        access = access_for(logged_in(request), game_id, Role.SCORER)
        game = record(game_id=game_id, entries=read_entries(request.data), author=access.author)
        return Response(game_json(game))
