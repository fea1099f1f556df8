"""Tells the kinds of file apart by their content, and gets the cells out."""

import json
import subprocess
import sys

from . import limits, workbook_process
from .errors import unreadable
from .grid import Grid, make_grid, tidy
from .package import prepare_package
from .text import read_text

_ZIP = b"PK\x03\x04"
_XLS = b"\xd0\xcf\x11\xe0"
_MOST_SECONDS = 60


def read_grids(data: bytes) -> list[Grid]:
    limits.check_size(len(data))
    if data.startswith(_ZIP):
        data = prepare_package(data)
    elif not data.startswith(_XLS):
        return [read_text(data)]
    return _read_workbook(data)


def _read_workbook(data: bytes) -> list[Grid]:
    most = (
        limits.MOST_ROWS,
        limits.MOST_COLUMNS,
        limits.MOST_CELLS,
        limits.MOST_WORKSHEETS,
        limits.MOST_UNPACKED_BYTES,
    )
    # -P keeps this folder's modules from hiding those of the standard library.
    command = [sys.executable, "-P", workbook_process.__file__, *map(str, most)]
    try:
        done = subprocess.run(  # noqa: S603
            command, input=data, capture_output=True, timeout=_MOST_SECONDS, check=False
        )
    except subprocess.TimeoutExpired:
        raise limits.too_far() from None
    if done.returncode == workbook_process.TOO_LARGE or b"memory allocation" in done.stderr:
        raise limits.too_far()
    if done.returncode:
        raise unreadable()
    worksheets = map(json.loads, done.stdout.splitlines())
    return [make_grid(tidy(name), lines, hidden=hidden) for name, hidden, lines in worksheets]
