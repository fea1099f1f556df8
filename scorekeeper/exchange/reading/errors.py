"""Why a sheet can't be read, and where."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from openpyxl.utils import get_column_letter

from scorekeeper.rules.i18n import gettext as _

ErrorCode = Literal["too-large", "unreadable", "unknown-layout", "no-games", "impossible"]


class Place(NamedTuple):
    """`row` counts from 1, as a spreadsheet shows it. Text has no `worksheet`."""

    worksheet: str | None = None
    row: int | None = None

    def introduce(self, problem: str, player: str | None) -> str:
        parts = [
            self.worksheet and _("Worksheet “%(name)s”") % {"name": self.worksheet},
            self.row and _("Row %(row)d") % {"row": self.row},
            player,
        ]
        where = ", ".join(part for part in parts if part)
        return f"{where}: {problem}" if where else problem


NOWHERE = Place()


@dataclass(frozen=True)
class PreviewRow:
    row: int
    cells: tuple[str, ...]


class SheetError(Exception):
    """A refusal. `detail` says where, why and what to do.

    An unknown layout carries a `preview` of the first rows, to point out the columns in. A sheet's
    first refusal lists all its `problems`. One about a cell has its `column`, and its `role` there.
    """

    def __init__(
        self,
        code: ErrorCode,
        problem: str,
        place: Place = NOWHERE,
        player: str | None = None,
        *,
        preview: tuple[PreviewRow, ...] = (),
        role: str | None = None,
    ) -> None:
        self.detail = place.introduce(problem, player)
        super().__init__(self.detail)
        self.code = code
        self.worksheet, self.row = place
        self.player = player
        self.preview = preview
        self.role = role
        self.column: int | None = None
        self.problems = [self]

    def to_json(self) -> dict[str, object]:
        about = ("code", "detail", "worksheet", "row", "column", "player")
        problems = [{key: getattr(one, key) for key in about} for one in self.problems]
        preview = [{"row": row.row, "cells": list(row.cells)} for row in self.preview]
        return {**problems[0], "preview": preview, "problems": problems}


def impossible(
    problem: str, place: Place, player: str | None = None, role: str | None = None
) -> SheetError:
    return SheetError("impossible", problem, place, player, role=role)


def unreadable() -> SheetError:
    problem = _(
        "This file is damaged, has a password, or isn't a spreadsheet. "
        "Save it again as CSV, xlsx, xls or ods, with no password."
    )
    return SheetError("unreadable", problem)


def column_name(index: int) -> str:
    return get_column_letter(index + 1)


def quoted(cell: str) -> str:
    """Return as much of a cell as a message can safely show."""
    shown = "".join(letter if letter.isprintable() else "\ufffd" for letter in cell[:40])
    return shown + "…" * (len(cell) > 40)
