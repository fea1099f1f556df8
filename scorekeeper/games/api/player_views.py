from uuid import UUID

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import logged_in
from scorekeeper.api.paging import PAGE, paged
from scorekeeper.api.schema import FLAG, ID, TEXT, fields, json_body, page_of, replies, shape
from scorekeeper.games.players import edit_player, merge_players
from scorekeeper.leagues.access import membership_for
from scorekeeper.leagues.api.shapes import PLAYER, player_json
from scorekeeper.leagues.models import Role
from scorekeeper.leagues.players import add_player, claim_player, delete_player
from scorekeeper.rules import values

NEW_PLAYER = shape("NewPlayer", fields(name=TEXT, guest=FLAG, optional=["guest"]))
_CHANGEABLE = {"name": TEXT, "guest": FLAG, "retired": FLAG}
PLAYER_CHANGES = shape("PlayerChanges", fields(optional=_CHANGEABLE, **_CHANGEABLE))


class PlayersView(APIView):
    @extend_schema(
        operation_id="players_list", parameters=[PAGE], responses=replies(200, page_of(PLAYER))
    )
    def get(self, request: Request, league_id: UUID) -> Response:
        """List a league's players."""
        league = membership_for(logged_in(request), league_id, Role.VIEWER).league
        return paged(request, league.players.all(), player_json)

    @extend_schema(request=json_body(NEW_PLAYER), responses=replies(201, PLAYER))
    def post(self, request: Request, league_id: UUID) -> Response:
        """Add a player. A new name in a game does so too."""
        membership_for(logged_in(request), league_id, Role.SCORER)
        given = values.record(request.data, "player", ("name", "guest"))
        guest = values.flag(given.get("guest", False), "guest")
        player = add_player(league_id=league_id, name=given.get("name"), guest=guest)
        return Response(player_json(player), status=201)


class PlayerView(APIView):
    @extend_schema(responses=replies(200, PLAYER))
    def get(self, request: Request, league_id: UUID, player_id: UUID) -> Response:
        """Get a player."""
        league = membership_for(logged_in(request), league_id, Role.VIEWER).league
        return Response(player_json(get_object_or_404(league.players, pk=player_id)))

    @extend_schema(request=json_body(PLAYER_CHANGES), responses=replies(200, PLAYER))
    def patch(self, request: Request, league_id: UUID, player_id: UUID) -> Response:
        """Rename a player in all their games, retire them, or make them a guest."""
        membership_for(logged_in(request), league_id, Role.SCORER)
        given = values.record(request.data, "player", _CHANGEABLE)
        flags = {key: values.flag(value, key) for key, value in given.items() if key != "name"}
        player = edit_player(
            league_id=league_id, player_id=player_id, name=given.get("name"), **flags
        )
        return Response(player_json(player))

    @extend_schema(responses=replies(204, None))
    def delete(self, request: Request, league_id: UUID, player_id: UUID) -> Response:
        """Delete a player who has no games."""
        membership_for(logged_in(request), league_id, Role.SCORER)
        delete_player(league_id=league_id, player_id=player_id)
        return Response(status=204)


class MergeView(APIView):
    @extend_schema(request=json_body(fields(into=ID)), responses=replies(200, PLAYER))
    def post(self, request: Request, league_id: UUID, player_id: UUID) -> Response:
        """Merge this player into another. Refused if the two ever shared a table."""
        membership_for(logged_in(request), league_id, Role.OWNER)
        into_id = values.uuid(values.record(request.data, "merge", ["into"]).get("into"), "into")
        return Response(
            player_json(merge_players(league_id=league_id, player_id=player_id, into_id=into_id))
        )


class ClaimView(APIView):
    @extend_schema(request=None, responses=replies(200, PLAYER))
    def put(self, request: Request, league_id: UUID, player_id: UUID) -> Response:
        """Say that this player is you."""
        member = membership_for(logged_in(request), league_id, Role.VIEWER)
        return Response(player_json(claim_player(member=member, player_id=player_id, claimed=True)))

    @extend_schema(responses=replies(204, None))
    def delete(self, request: Request, league_id: UUID, player_id: UUID) -> Response:
        """Release a claim: your own or, as an owner, anyone's."""
        member = membership_for(logged_in(request), league_id, Role.VIEWER)
        claim_player(member=member, player_id=player_id, claimed=False)
        return Response(status=204)
