"""A script that reads a workbook from standard input and writes its cells as JSON.

calamine aborts the whole process on some damaged files, so it gets a process of its own.
The script imports nothing of ours, which keeps it quick to start.
"""

import io
import json
import sys
from contextlib import suppress
from datetime import datetime, time

TOO_LARGE = 3
_MOST_MEMORY = 640 * 1024 * 1024


def _as_text(cell: object) -> str:
    if isinstance(cell, float):
        # A formula's 12.000000000000002 is 12.
        return f"{cell:.12g}"
    if isinstance(cell, datetime) and cell.time() == time():
        return cell.date().isoformat()
    return str(cell)


def _limit_memory() -> None:
    if sys.platform != "win32":
        import resource  # noqa: PLC0415

        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_AS, (_MOST_MEMORY, _MOST_MEMORY))


def _main(rows: int, columns: int, cells: int, worksheets: int, letters: int) -> int:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum  # noqa: PLC0415

    _limit_memory()
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    if len(workbook.sheets_metadata) > worksheets:
        return TOO_LARGE
    for about in workbook.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet:
            continue
        sheet = workbook.get_sheet_by_name(about.name)
        if sheet.end is None:
            continue
        height, width = sheet.end[0] + 1, sheet.end[1] + 1
        rows -= height
        cells -= height * width
        if rows < 0 or cells < 0 or width > columns:
            return TOO_LARGE
        lines = [list(map(_as_text, line)) for line in sheet.to_python(skip_empty_area=False)]
        # One long text is stored once, however many cells show it.
        letters -= sum(len(cell) for line in lines for cell in line)
        if letters < 0:
            return TOO_LARGE
        hidden = about.visible != SheetVisibleEnum.Visible
        sys.stdout.write(json.dumps([about.name, hidden, lines]) + "\n")
    return 0


if __name__ == "__main__":
    try:
        sys.exit(_main(*map(int, sys.argv[1:])))
    except MemoryError:
        sys.exit(TOO_LARGE)
