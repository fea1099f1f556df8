from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import logged_in
from accounts.models import Token
from scorekeeper.api.paging import PAGE, paged
from scorekeeper.api.schema import json_body, page_of, replies
from scorekeeper.exchange import account, downloads
from scorekeeper.leagues.lifecycle import read_title
from scorekeeper.rules import values
from scorekeeper.rules.names import LONGEST_NAME

from . import shapes
from .files import DownloadView, file_replies


class AccountView(APIView):
    @extend_schema(responses=replies(200, shapes.ACCOUNT))
    def get(self, request: Request) -> Response:
        """Get your account."""
        return Response(shapes.account_json(logged_in(request)))

    @extend_schema(request=json_body(shapes.NAME), responses=replies(200, shapes.ACCOUNT))
    def patch(self, request: Request) -> Response:
        """Change the name that other people see."""
        user = logged_in(request)
        user.name = values.text(_only(request, "name"), "name", LONGEST_NAME)
        user.save(update_fields=["name"])
        return Response(shapes.account_json(user))


class DataView(DownloadView):
    @extend_schema(responses=file_replies("zip"))
    def get(self, request: Request) -> HttpResponse:
        """Download all your data, as a zip file."""
        return downloads.account_file(logged_in(request))


class DeleteView(APIView):
    @extend_schema(request=json_body(shapes.PASSWORD), responses=replies(204, None))
    def post(self, request: Request) -> Response:
        """Delete your account, your casual games, and the leagues that have no other member."""
        user, password = logged_in(request), _only(request, "password")
        if not isinstance(password, str):
            raise values.refuse("password", _("Give some text."))
        account.check_password(request._request, user, password.encode(errors="replace").decode())
        account.delete_account(user=user)
        return Response(status=204)


class TokensView(APIView):
    @extend_schema(parameters=[PAGE], responses=replies(200, page_of(shapes.TOKEN)))
    def get(self, request: Request) -> Response:
        """List your tokens."""
        return paged(request, logged_in(request).tokens.all(), shapes.token_json)

    @extend_schema(request=json_body(shapes.NAME), responses=replies(201, shapes.SECRET))
    def post(self, request: Request) -> Response:
        """Make a token."""
        name = read_title(_only(request, "name"), "name")
        return Response({"token": Token.issue(logged_in(request), name)}, status=201)


class TokenView(APIView):
    @extend_schema(responses=replies(204, None))
    def delete(self, request: Request, token_id: int) -> Response:
        """Revoke a token."""
        get_object_or_404(logged_in(request).tokens, pk=token_id).delete()
        return Response(status=204)


def _only(request: Request, field: str) -> object:
    return values.record(request.data, "account", [field]).get(field)
