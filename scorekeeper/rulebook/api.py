from typing import Any
from uuid import UUID

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import logged_in
from scorekeeper.api.paging import PAGE, paged
from scorekeeper.api.schema import (
    ID,
    TEXT,
    WHOLE,
    described,
    fields,
    json_body,
    list_of,
    page_of,
    replies,
    shape,
)
from scorekeeper.games.api.shapes import RULES
from scorekeeper.rules import values
from scorekeeper.rules.limits import USUAL_PLAYERS
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.table_rules import read_rules

from .models import SavedRules
from .saving import save_rules

_NEW = shape("NewSavedRules", fields(name=TEXT, rules=RULES))
_SAVED = shape(
    "SavedRules",
    fields(id=ID, name=TEXT, rules=RULES, url=described(TEXT, "Opens with no account.")),
)
_PRESET = shape(
    "Preset",
    fields(
        slug=TEXT,
        name=TEXT,
        other_names=list_of(TEXT),
        usual_players=list_of(WHOLE),
        rules=described(RULES, "Spelled out for four players."),
    ),
)


class PresetsView(APIView):
    @extend_schema(
        operation_id="presets_list", responses=replies(200, fields(results=list_of(_PRESET)))
    )
    def get(self, request: Request) -> Response:
        """List the games that are known by name."""
        results = [
            {
                "slug": slug,
                "name": _(preset.name),
                "other_names": preset.other_names,
                "usual_players": list(preset.usual_players),
                "rules": read_rules({"preset": slug}, USUAL_PLAYERS).to_json(),
            }
            for slug, preset in PRESETS.items()
        ]
        return Response({"results": results})


class SavedRulesListView(APIView):
    @extend_schema(
        operation_id="saved_rules_list", parameters=[PAGE], responses=replies(200, page_of(_SAVED))
    )
    def get(self, request: Request) -> Response:
        """List the rules that you have saved."""
        return paged(request, logged_in(request).saved_rules.all(), _to_json)

    @extend_schema(request=json_body(_NEW), responses=replies(201, _SAVED))
    def post(self, request: Request) -> Response:
        """Save rules under a name. The same name again replaces them, and their link stays."""
        given = values.record(request.data, "saved rules", ("name", "rules"))
        name, rules = given.get("name"), given.get("rules")
        return Response(_to_json(save_rules(owner=logged_in(request), name=name, rules=rules)), 201)


class SavedRulesView(APIView):
    @extend_schema(responses=replies(200, _SAVED))
    def get(self, request: Request, rules_id: UUID) -> Response:
        """Get rules that you have saved."""
        return Response(_to_json(get_object_or_404(logged_in(request).saved_rules, pk=rules_id)))

    @extend_schema(responses=replies(204, None))
    def delete(self, request: Request, rules_id: UUID) -> Response:
        """Delete saved rules, and their link with them. Games keep their own copy."""
        get_object_or_404(logged_in(request).saved_rules, pk=rules_id).delete()
        return Response(status=204)


def _to_json(saved: SavedRules) -> dict[str, Any]:
    return {
        "id": saved.id,
        "name": saved.name,
        "rules": saved.rules,
        "url": saved.get_absolute_url(),
    }
