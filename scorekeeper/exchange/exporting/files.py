"""Writes a table as CSV or xlsx. In both, text never becomes a formula."""

import csv
import io
import re
from datetime import date
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.utils import get_column_letter

from .tables import Cell, Table

_FORMULA_SIGNS = ("=", "+", "-", "@")
_NOT_IN_XML = re.compile("[\x00-\x1f\ufffe\uffff]")
_RULED = Border(top=Side(style="thin", color="BBBBBB"))


def to_csv(table: Table) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(table.columns)
    writer.writerows(map(_guarded, row) for row in table.rows)
    # Without the byte order mark, Excel takes UTF-8 for the local code page.
    return text.getvalue().encode("utf-8-sig")


def to_xlsx(table: Table) -> bytes:
    book = Workbook(write_only=True)
    sheet = book.create_sheet(table.title)
    sheet.freeze_panes = "A2"
    sheet.print_title_rows = "1:1"
    for number, width in enumerate(table.columns.values(), 1):
        column = sheet.column_dimensions[get_column_letter(number)]
        column.width, column.hidden = width or column.width, not width
    sheet.append([_heading(sheet, heading) for heading in table.columns])
    last, group = 1, None
    for row in table.rows:
        ruled = group not in (None, row[: table.group])
        sheet.append([_cell(sheet, value, ruled=ruled) for value in row])
        last, group = last + 1, row[: table.group]
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(table.columns))}{last}"
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _guarded(value: Cell) -> Cell:
    return f"'{value}" if isinstance(value, str) and value.startswith(_FORMULA_SIGNS) else value


def _heading(sheet: Any, text: str) -> Any:
    cell = _cell(sheet, text, ruled=False)
    cell.font = Font(bold=True, color="FFFFFF")
    cell.fill = PatternFill("solid", fgColor="14523A")
    cell.alignment = Alignment(horizontal="left")
    return cell


def _cell(sheet: Any, value: Cell, *, ruled: bool) -> Any:
    cell: Any = WriteOnlyCell(sheet)
    if isinstance(value, str):
        cell.value = _NOT_IN_XML.sub("\ufffd", value)
        cell.data_type = "s"
        if value.startswith(_FORMULA_SIGNS):
            # So that it stays text when someone edits the cell.
            cell.quotePrefix = True
    else:
        cell.value = value
    if isinstance(value, date):
        cell.number_format = "yyyy-mm-dd"
    if ruled:
        cell.border = _RULED
    return cell
