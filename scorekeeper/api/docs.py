"""The API's reference page, drawn from its OpenAPI schema."""

import json
from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from drf_spectacular.generators import SchemaGenerator

from .schema import Schema


def page(request: HttpRequest) -> HttpResponse:
    return render(request, "api/docs.html", _reference())


@cache
def _reference() -> dict[str, Any]:
    schema = SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
    routes = [
        {
            "method": method.upper(),
            "path": path,
            "about": operation.get("description", ""),
            "query": [p for p in operation.get("parameters", []) if p["in"] == "query"],
            "takes": _body(operation.get("requestBody", {})),
            "replies": [
                {"status": status, "about": reply["description"], "body": _body(reply)}
                for status, reply in operation["responses"].items()
            ],
        }
        for path, methods in schema["paths"].items()
        for method, operation in methods.items()
    ]
    shapes = [
        {"name": name, "about": shape.get("description", ""), "fields": _fields(shape)}
        if "properties" in shape
        else {"name": name, "about": _kind(shape)}
        for name, shape in schema["components"]["schemas"].items()
    ]
    return {"info": schema["info"], "routes": routes, "shapes": shapes}


def _body(message: Schema) -> str:
    return " or ".join(_kind(media["schema"]) for media in message.get("content", {}).values())


def _fields(shape: Schema) -> list[dict[str, object]]:
    return [
        {
            "name": name,
            "kind": _kind(field),
            "about": field.get("description", ""),
            "optional": name not in shape.get("required", []),
        }
        for name, field in shape["properties"].items()
    ]


def _kind(schema: Schema) -> str:
    """Say a shape in one line."""
    if "$ref" in schema:
        return str(schema["$ref"]).rpartition("/")[2]
    if "anyOf" in schema:
        return " | ".join(map(_kind, schema["anyOf"]))
    if "enum" in schema:
        return " | ".join(map(json.dumps, schema["enum"]))
    if "items" in schema:
        return f"[{_kind(schema['items'])}, …]"
    if "properties" in schema:
        return "{" + ", ".join(f"{k}: {_kind(v)}" for k, v in schema["properties"].items()) + "}"
    return str(schema.get("format", schema.get("type", "anything")))
