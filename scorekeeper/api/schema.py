"""Helpers for describing the API's JSON.

Input is checked by `scorekeeper.rules`, not by serializers, so the shapes are plain JSON Schema.
The tests hold real requests and replies against them.
"""

from collections.abc import Collection, Iterable
from typing import Any

from drf_spectacular.utils import OpenApiResponse

Schema = dict[str, Any]

_shapes: dict[str, Schema] = {}

TEXT: Schema = {"type": "string"}
WHOLE: Schema = {"type": "integer"}
NUMBER: Schema = {"type": "number"}
FLAG: Schema = {"type": "boolean"}
ID: Schema = {"type": "string", "format": "uuid"}
DATE: Schema = {"type": "string", "format": "date"}
MOMENT: Schema = {"type": "string", "format": "date-time"}


def shape(name: str, schema: Schema) -> Schema:
    """Name a shape among the schema's components, and return a reference to it."""
    _shapes[name] = schema
    return {"$ref": f"#/components/schemas/{name}"}


def add_shapes(result: Schema, **context: object) -> Schema:
    result["components"].setdefault("schemas", {}).update(_shapes)
    return result


def fields(about: str = "", /, *, optional: Collection[str] = (), **properties: Schema) -> Schema:
    required = [name for name in properties if name not in optional]
    schema = {"type": "object", "properties": properties, "required": required}
    return described(schema, about) if about else schema


def described(schema: Schema, about: str) -> Schema:
    return {**schema, "description": about}


def between(least: int, most: int) -> Schema:
    return {**WHOLE, "minimum": least, "maximum": most}


def choice(words: Iterable[str]) -> Schema:
    return {**TEXT, "enum": list(words)}


def list_of(item: Schema) -> Schema:
    return {"type": "array", "items": item}


def either(*schemas: Schema) -> Schema:
    return {"anyOf": list(schemas)}


def or_null(schema: Schema) -> Schema:
    return either(schema, {"type": "null"})


def page_of(item: Schema) -> Schema:
    return fields(count=WHOLE, next=or_null(TEXT), previous=or_null(TEXT), results=list_of(item))


def json_body(schema: Schema) -> dict[str, Schema]:
    return {"application/json": schema}


ERROR = shape(
    "Error",
    fields(
        "Why a request was refused.",
        code=TEXT,
        detail=described(TEXT, "A sentence for a person."),
        fields={"type": "object", "additionalProperties": list_of(TEXT)},
        entry=described(ID, "The refused entry."),
        current=described({"type": "object"}, "In a conflict: the sheet's value, and by whom."),
        smaller_hands=described(
            list_of(fields(hand=WHOLE, cards=WHOLE)),
            "If the pack doesn't stretch: the deals to send first.",
        ),
        optional=["fields", "entry", "current", "smaller_hands"],
    ),
)
_REFUSALS = {
    400: "invalid: malformed input, an unknown field or rule, or impossible rules",
    401: "unauthorized: no valid token or login",
    403: "forbidden: you may see this but not change it",
    404: "not-found: it isn't there, or isn't yours",
    409: "conflict: the sheet holds another value",
    413: "too-large",
    422: "hook, zero-limit, tricks-total, out-of-range, out-of-turn or game-over",
}


def replies(status: int, schema: Schema | None, *refusals: int) -> dict[int, OpenApiResponse]:
    """Describe a route's reply, the refusals that any route can give, and any others."""
    errors = {
        code: OpenApiResponse(ERROR, _REFUSALS[code])
        for code in sorted({400, 401, 403, 404, 413, *refusals})
    }
    return {status: OpenApiResponse(schema, "Done"), **errors}
