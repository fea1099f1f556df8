from collections.abc import Callable
from typing import Any, TypeVar

from django.db.models import Model, QuerySet
from drf_spectacular.utils import OpenApiParameter
from rest_framework.pagination import PageNumberPagination
from rest_framework.request import Request
from rest_framework.response import Response

Row = TypeVar("Row", bound=Model)

PAGE = OpenApiParameter("page", int, description="Lists come in pages of 50, from page 1.")


def paged(request: Request, rows: QuerySet[Row], to_json: Callable[[Row], Any]) -> Response:
    paginator = PageNumberPagination()
    paginator.page_size = 50
    page = paginator.paginate_queryset(rows, request) or []
    return paginator.get_paginated_response([to_json(row) for row in page])
