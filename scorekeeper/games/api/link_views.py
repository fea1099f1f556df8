from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import logged_in
from scorekeeper.api.paging import PAGE, paged
from scorekeeper.api.schema import json_body, page_of, replies
from scorekeeper.common.addresses import reachable_url
from scorekeeper.games.access import access_for
from scorekeeper.games.links import make_link, revoke_link
from scorekeeper.games.models import Link
from scorekeeper.leagues.models import Role
from scorekeeper.rules import values

from . import shapes


class LinksView(APIView):
    @extend_schema(parameters=[PAGE], responses=replies(200, page_of(shapes.LINK)))
    def get(self, request: Request, game_id: UUID) -> Response:
        """List a game's links."""
        game = access_for(logged_in(request), game_id, Role.SCORER).game
        links = game.links.filter(role__in=Link.Role.values)
        return paged(request, links, lambda link: _link_json(request, link))

    @extend_schema(request=json_body(shapes.NEW_LINK), responses=replies(201, shapes.LINK))
    def post(self, request: Request, game_id: UUID) -> Response:
        """Make a link that lets anyone watch or score this game."""
        access_for(logged_in(request), game_id, Role.SCORER)
        given = values.record(request.data, "link", ["role"])
        role = values.one_of(given.get("role"), "role", Link.Role.values)
        return Response(_link_json(request, make_link(game_id=game_id, role=role)), status=201)


class LinkView(APIView):
    @extend_schema(responses=replies(204, None))
    def delete(self, request: Request, game_id: UUID, link_id: UUID) -> Response:
        """Revoke a link. Its open streams end."""
        access_for(logged_in(request), game_id, Role.SCORER)
        revoke_link(game_id=game_id, link_id=link_id)
        return Response(status=204)


def _link_json(request: Request, link: Link) -> dict[str, Any]:
    return {
        "id": link.id,
        "role": link.role,
        "url": link.get_absolute_url(),
        "full_url": reachable_url(request, link.get_absolute_url()),
        "events_url": link.events_url,
    }
