"""Kills the server in each kind of job. Nothing is timed, so the tests that do this serve here."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree as ET

from benchmarks.figures import Figure
from tests.support.server import MANAGE

TESTS = "tests/hosting/test_killed_jobs.py"


def measure() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder) / "report.xml"
        command = [sys.executable, "-m", "pytest", TESTS, f"--junitxml={report}"]
        subprocess.run(command, cwd=MANAGE.parent, stdout=subprocess.DEVNULL, check=False)
        cases = ET.parse(report).findall(".//testcase")
    for case in cases:
        job = case.attrib["name"].removeprefix("test_").replace("_", " ")
        yield Figure(f"{job}: failures", len(case), limit=0)
