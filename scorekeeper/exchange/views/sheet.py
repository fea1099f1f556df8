"""What the review shows of the user's own sheet, and of what has to be settled in it."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest
from django.utils.translation import gettext as _

from scorekeeper.exchange.forms.mends import MEANINGS, place_in
from scorekeeper.exchange.reading.cells import has_number
from scorekeeper.exchange.reading.marking import marked
from scorekeeper.exchange.reading.reader import Survey

# Each has several fields, and a request may have a thousand.
_LISTED_AT_ONCE = 30


def sheet_context(request: HttpRequest, survey: Survey) -> dict[str, Any]:
    worksheet, number, at = place_in(request.GET)
    sheet = marked(survey, worksheet, number)
    for table in sheet["tables"]:
        for column in table["columns"]:
            column["label"] = MEANINGS[column["role"]]
        for row in table["rows"]:
            row["label"] = MEANINGS.get(row["taken"], "")
    doubts = [warning for warning in survey.warnings if warning.code == "doubt"]
    listed = Paginator([*_problems(survey), *doubts], _LISTED_AT_ONCE)
    page = listed.get_page(request.GET.get("problems"))
    return {
        "sheet": sheet,
        "here": {"row": number, "column": at},
        "unsettled": page,
        "items": [one if isinstance(one, dict) else _doubt(survey, one) for one in page],
    }


def with_mends(
    request: HttpRequest, corrections: dict[str, Any], new: list[Any], keep: int | None = None
) -> dict[str, Any]:
    """Add mends to the first `keep` of those so far. The games may then be numbered anew."""
    choices = corrections.get("choices") or {}
    mends = [*(choices.get("mends") or [])[:keep], *new]
    if not new and keep is None:
        return corrections
    if corrections.get("games"):
        messages.warning(
            request, _("The sheet was read anew. Make your changes to single games again.")
        )
    return corrections | {"choices": choices | {"mends": mends}, "games": []}


def _problems(survey: Survey) -> list[dict[str, Any]]:
    """A date that is mistyped in every row of its game is one problem."""
    rows = {tuple(row.place): row for grid in survey.grids.values() for row in grid.rows}
    found: dict[object, dict[str, Any]] = {}
    for error in survey.problems:
        text = rows[error.worksheet, error.row].at(error.column) if error.row else ""
        key = (error.worksheet, error.column, text) if text and not error.role else error
        found.setdefault(key, {"at": error, "text": text, "others": -1})["others"] += 1
    return list(found.values())


def _doubt(survey: Survey, doubt: Any) -> dict[str, Any]:
    """Name the mends that say "read it" and "leave it out"."""
    tables = [t for t in survey.tables[doubt.worksheet] if t.place.row == doubt.row and t.header]
    if not tables:
        return {"at": doubt, "keep": "scores", "drop": "left-out"}
    if doubt.column is None:
        return {"at": doubt, "keep": tables[0].seats and "headings", "drop": "table-left-out"}
    heading = tables[0].headings[doubt.column]
    roles = [column.role for column in tables[0].columns if column.index == doubt.column]
    numbers = any(has_number(row.at(doubt.column)) for row in tables[0].sample)
    keep = roles[0] if roles else heading and numbers and "total"
    return {"at": doubt, "keep": keep, "drop": "left-out", "heading": heading}
