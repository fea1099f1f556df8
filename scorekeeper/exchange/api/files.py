"""Files as the bodies of requests and replies."""

from collections.abc import Mapping
from typing import IO, Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiResponse
from rest_framework.parsers import BaseParser
from rest_framework.request import Request
from rest_framework.views import APIView

from scorekeeper.api.schema import Schema, replies
from scorekeeper.exchange.downloads import TYPES
from scorekeeper.exchange.uploads import read_upload
from scorekeeper.rules.errors import InvalidError

BINARY: Schema = {"type": "string", "format": "binary"}


class FileParser(BaseParser):
    """Takes the body as it is, whatever type it claims: files are recognised by their content."""

    media_type = "*/*"

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> Any:
        if (media_type or "").startswith("multipart/"):
            raise InvalidError(_("Send the file itself as the body, not as part of a form."))
        return {"file": read_upload(stream)}


def sent_file(request: Request) -> bytes:
    given: Any = request.data
    return bytes(given.get("file", b""))


class DownloadView(APIView):
    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        """The address says which kind of file is wanted, so no Accept header is refused."""
        return super().perform_content_negotiation(request, force=True)


def file_replies(*endings: str) -> dict[Any, OpenApiResponse]:
    files = {
        (200, TYPES[one].partition(";")[0]): OpenApiResponse(BINARY, "Done") for one in endings
    }
    refusals = {status: reply for status, reply in replies(200, None).items() if status != 200}
    return {**files, **refusals}
