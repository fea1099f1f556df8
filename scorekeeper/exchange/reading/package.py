"""Measures an xlsx or ods file, and makes it ready to be opened.

A few bytes can claim a billion cells, and calamine sets memory aside for every one of them.
"""

import io
import re
import zipfile
import zlib
from xml.parsers import expat

from openpyxl.utils import column_index_from_string

from . import limits
from .cells import NO_VALUE
from .errors import unreadable

_MOST_PARTS = 10 * limits.MOST_WORKSHEETS
_ERROR_CELL = b' t="e"'
# Programs write a formula without working it out. With t="str", an empty value is a real result.
_BARE_FORMULA = re.compile(
    rb'(<c r="\w+")(?: s="\d+"| t="n")*><f[^<]*(?:</f>)?(?:<v ?/>|<v></v>)?</c>'
)
_DIMENSION = re.compile(rb"<(?:\w{1,20}:)?dimension ref=[\"'](?:\w{1,12}:)?([A-Z]{1,4})(\d{1,12})")
_CELL_COLUMN = re.compile(rb" r=[\"']([A-Z]{1,4})\d")
_CELL_ROW = re.compile(rb" r=[\"'][A-Z]{1,4}(\d{1,12})")


def prepare_package(data: bytes) -> bytes:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as package:
            return _show_errors(package) if _check_parts(package) else data
    except (
        zipfile.BadZipFile,
        zlib.error,
        expat.ExpatError,
        EOFError,
        LookupError,
        OSError,
        OverflowError,
        RuntimeError,
        ValueError,
    ):
        raise unreadable() from None


def _check_parts(package: zipfile.ZipFile) -> bool:
    """Refuse what is too large. Return whether any cell has an error such as #REF!, or no value."""
    has_errors = False
    parts = package.infolist()
    limits.check_unpacked(sum(part.file_size for part in parts))
    if len(parts) > _MOST_PARTS:
        raise limits.too_far()
    for part in parts:
        if part.compress_type not in {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
            raise unreadable()
        content = _unpack(package, part)
        if part.filename == "content.xml":
            _OdsExtent().check(content)
        elif b"sheetData" in content:
            _check_xlsx_worksheet(content)
            has_errors |= _ERROR_CELL in content or bool(_BARE_FORMULA.search(content))
    return has_errors


def _unpack(package: zipfile.ZipFile, part: zipfile.ZipInfo) -> bytes:
    # Asking for no more than the stated size makes a part that lies fail its checksum.
    with package.open(part) as packed:
        return packed.read(part.file_size + 1)


def _show_errors(package: zipfile.ZipFile) -> bytes:
    """Turn error cells into text. calamine gives them as blanks, which would mean "absent"."""
    copy = io.BytesIO()
    with zipfile.ZipFile(copy, "w") as target:
        for part in package.infolist():
            content = _unpack(package, part)
            if b"sheetData" in content:
                content = content.replace(_ERROR_CELL, b' t="str"')
                content = _BARE_FORMULA.sub(rf'\1 t="str"><v>{NO_VALUE}</v></c>'.encode(), content)
            target.writestr(part.filename, content)
    return copy.getvalue()


def _check_xlsx_worksheet(xml: bytes) -> None:
    if declared := _DIMENSION.search(xml):
        rows, columns = int(declared[2]), _column_number(declared[1])
        limits.check_extent(rows, columns, rows * columns)
    rows = max((int(found[1]) for found in _CELL_ROW.finditer(xml)), default=0)
    letters = {found[1] for found in _CELL_COLUMN.finditer(xml)}
    columns = max(map(_column_number, letters), default=0)
    limits.check_extent(rows, columns, rows * columns)


def _column_number(letters: bytes) -> int:
    return column_index_from_string(letters.decode())


class _OdsExtent:
    """Follows the repeats. Empty ones at the end are free: LibreOffice writes a million."""

    def __init__(self) -> None:
        self.earlier_rows = self.earlier_cells = 0
        self.height = self.width = 0
        self.row = self.column = 0

    def check(self, xml: bytes) -> None:
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._start
        parser.StartDoctypeDeclHandler = self._refuse_entities
        parser.Parse(xml, True)

    def _refuse_entities(self, *declaration: object) -> None:
        raise unreadable()

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "table:table":
            self.earlier_rows += self.height
            self.earlier_cells += self.height * self.width
            self.height = self.width = self.row = 0
        elif tag == "table:table-row":
            self.row += int(attributes.get("table:number-rows-repeated", 1))
            self.column = 0
        elif tag in {"table:table-cell", "table:covered-table-cell"}:
            self.column += int(attributes.get("table:number-columns-repeated", 1))
            if "office:value-type" in attributes or "office:value" in attributes:
                self.height, self.width = self.row, max(self.width, self.column)
                cells = self.earlier_cells + self.height * self.width
                limits.check_extent(self.earlier_rows + self.height, self.width, cells)
