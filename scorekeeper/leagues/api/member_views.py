from uuid import UUID

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import logged_in
from scorekeeper.api.paging import PAGE, paged
from scorekeeper.api.schema import json_body, page_of, replies
from scorekeeper.leagues import members
from scorekeeper.leagues.access import membership_for, require
from scorekeeper.leagues.models import Membership, Role
from scorekeeper.rules import values

from . import shapes


class MembersView(APIView):
    @extend_schema(parameters=[PAGE], responses=replies(200, page_of(shapes.MEMBER)))
    def get(self, request: Request, league_id: UUID) -> Response:
        """List a league's members."""
        league = _member(request, league_id, Role.VIEWER).league
        return paged(request, league.memberships.select_related("user"), shapes.member_json)


class MemberView(APIView):
    @extend_schema(request=json_body(shapes.ROLE), responses=replies(200, shapes.MEMBER))
    def patch(self, request: Request, league_id: UUID, member_id: UUID) -> Response:
        """Change a member's role. To hand a league over, make someone an owner and step down."""
        _member(request, league_id, Role.OWNER)
        member = members.set_role(league_id=league_id, member_id=member_id, role=_role(request))
        return Response(shapes.member_json(member))

    @extend_schema(responses=replies(204, None))
    def delete(self, request: Request, league_id: UUID, member_id: UUID) -> Response:
        """Remove a member, or leave yourself."""
        asking = _member(request, league_id, Role.VIEWER)
        leaving = asking.pk == member_id
        if not leaving:
            require(asking.role, Role.OWNER)
        members.remove_member(league_id=league_id, member_id=member_id, leaving=leaving)
        return Response(status=204)


class InvitesView(APIView):
    @extend_schema(parameters=[PAGE], responses=replies(200, page_of(shapes.INVITE)))
    def get(self, request: Request, league_id: UUID) -> Response:
        """List a league's invite links."""
        league = _member(request, league_id, Role.OWNER).league
        return paged(request, league.invites.all(), shapes.invite_json)

    @extend_schema(request=json_body(shapes.ROLE), responses=replies(201, shapes.INVITE))
    def post(self, request: Request, league_id: UUID) -> Response:
        """Get the invite link for a role, making it if need be."""
        _member(request, league_id, Role.OWNER)
        invite = members.invite(league_id=league_id, role=_role(request))
        return Response(shapes.invite_json(invite), status=201)


class InviteView(APIView):
    @extend_schema(responses=replies(204, None))
    def delete(self, request: Request, league_id: UUID, invite_id: UUID) -> Response:
        """Revoke an invite link. Those who joined by it stay."""
        league = _member(request, league_id, Role.OWNER).league
        get_object_or_404(league.invites, pk=invite_id).delete()
        return Response(status=204)


class JoinView(APIView):
    @extend_schema(request=None, responses=replies(200, shapes.LEAGUE))
    def post(self, request: Request, token: str) -> Response:
        """Join a league by an invite's token."""
        return Response(
            shapes.league_json(members.accept_invite(token=token, user=logged_in(request)))
        )


def _member(request: Request, league_id: UUID, need: Role) -> Membership:
    return membership_for(logged_in(request), league_id, need, private=False)


def _role(request: Request) -> Role:
    given = values.record(request.data, "request", ["role"])
    return shapes.ROLES[values.one_of(given.get("role"), "role", shapes.ROLES)]
