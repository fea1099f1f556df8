from uuid import UUID

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import logged_in
from scorekeeper.api.paging import PAGE, paged
from scorekeeper.api.schema import json_body, page_of, replies
from scorekeeper.exchange.forms.mends import place_in
from scorekeeper.exchange.importing import drafts
from scorekeeper.exchange.importing.storing import store
from scorekeeper.exchange.importing.undoing import undo
from scorekeeper.exchange.models import Import
from scorekeeper.exchange.reading import SheetError
from scorekeeper.exchange.reading.marking import marked
from scorekeeper.leagues.access import membership_for
from scorekeeper.leagues.models import Membership, Role

from . import shapes
from .files import BINARY, FileParser, sent_file


class ImportsView(APIView):
    parser_classes = [FileParser]

    @extend_schema(
        operation_id="imports_list",
        parameters=[PAGE],
        responses=replies(200, page_of(shapes.IMPORT)),
    )
    def get(self, request: Request, league_id: UUID) -> Response:
        """List a league's imports, latest first."""
        imports = _member(request, league_id).league.imports.select_related("staging")
        return paged(request, imports, shapes.import_json)

    @extend_schema(
        parameters=[
            OpenApiParameter("name", str, description="What to call the file."),
            OpenApiParameter("mend", bool, description="Keep it even if cells can't be read."),
        ],
        request={"application/octet-stream": BINARY},
        responses=replies(201, shapes.IMPORT),
    )
    def post(self, request: Request, league_id: UUID) -> Response:
        """Send a spreadsheet as the body, and see how it reads. No game is stored yet."""
        member, name = _member(request, league_id), request.query_params.get("name", "")
        data, mend = sent_file(request), request.query_params.get("mend") == "true"
        try:
            batch, outcome = drafts.upload(member=member, data=data, name=name, mend=mend)
        except SheetError as error:
            code, status = ("too-large", 413) if error.code == "too-large" else ("invalid", 400)
            detail = " ".join(problem.detail for problem in error.problems[:100])
            return Response({"code": code, "detail": detail}, status=status)
        return Response(shapes.import_json(batch, outcome), status=201)


class ImportView(APIView):
    @extend_schema(responses=replies(200, shapes.IMPORT))
    def get(self, request: Request, league_id: UUID, import_id: UUID) -> Response:
        """Get an import: its reading, or its progress."""
        return _with_reading(_import(_member(request, league_id), import_id))

    @extend_schema(responses=replies(204, None))
    def delete(self, request: Request, league_id: UUID, import_id: UUID) -> Response:
        """Undo an import, with the players that it alone made, or discard one not yet stored."""
        undo(batch=_import(_member(request, league_id), import_id))
        return Response(status=204)


class CorrectionsView(APIView):
    @extend_schema(request=json_body(shapes.CORRECTIONS), responses=replies(200, shapes.IMPORT))
    def put(self, request: Request, league_id: UUID, import_id: UUID) -> Response:
        """Replace an import's corrections, and see how it reads with them."""
        batch = _import(_member(request, league_id), import_id)
        return _with_reading(drafts.correct(batch=batch, corrections=request.data))


class SheetView(APIView):
    @extend_schema(
        parameters=[OpenApiParameter("worksheet", str), OpenApiParameter("row", int)],
        responses=replies(200, shapes.SHEET),
    )
    def get(self, request: Request, league_id: UUID, import_id: UUID) -> Response:
        """Get the rows around one row of an import's file, marked with how they were read."""
        survey, _plan = drafts.review_of(_import(_member(request, league_id), import_id))
        return Response(marked(survey, *place_in(request.query_params)[:2]))


class StoreView(APIView):
    @extend_schema(request=None, responses=replies(200, shapes.IMPORT))
    def post(self, request: Request, league_id: UUID, import_id: UUID) -> Response:
        """Store an import's new games, all or none. While its status is running, get it again."""
        member = _member(request, league_id)
        return Response(shapes.import_json(store(batch=_import(member, import_id), member=member)))


def _member(request: Request, league_id: UUID) -> Membership:
    return membership_for(logged_in(request), league_id, Role.SCORER)


def _import(member: Membership, import_id: UUID) -> Import:
    return get_object_or_404(member.league.imports.select_related("staging"), pk=import_id)


def _with_reading(batch: Import) -> Response:
    return Response(shapes.import_json(batch, drafts.plan_of(batch) if batch.is_open else None))
