"""Every public Python name of a release still takes the calls that it took."""

import io
import subprocess
import tarfile
from pathlib import Path

import griffe
import pytest

CHECKOUT = Path(__file__).parents[2]
RELEASES = {"0.1.0": "481bb17"}
PACKAGES = ["scorekeeper", "accounts"]
# Only Django calls these, so they may move.
FREE_TO_MOVE = {"views", "forms", "templatetags", "receivers", "migrations"}


def load(package, folder):
    # Otherwise griffe prefers the current folder, and compares it with itself.
    return griffe.load(
        package,
        search_paths=[folder],
        try_relative_path=False,
        allow_inspection=False,
        resolve_aliases=True,
    )


def breaks(package, then, now):
    return sorted(
        f"{one.obj.path}: {one.kind.value}"
        for one in griffe.find_breaking_changes(load(package, then), load(package, now))
        if not is_allowed(one)
    )


def is_allowed(change):
    if any(part.rpartition("_")[2] in FREE_TO_MOVE for part in module_of(change.obj).split(".")):
        return True
    if change.kind is griffe.BreakageKind.PARAMETER_CHANGED_DEFAULT:
        # A setting's default stands inside its declaration.
        declared = getattr(change.new_value.default, "arguments", ())
        return f"default={change.old_value.default}" in [
            str(argument).replace("[]", "()") for argument in declared
        ]
    return change.kind is griffe.BreakageKind.ATTRIBUTE_CHANGED_VALUE


def module_of(name):
    return name.path if not name.is_alias and name.is_module else module_of(name.parent)


@pytest.mark.parametrize("release", RELEASES)
def test_no_released_name_is_broken(release, tmp_path):
    command = ["git", "archive", RELEASES[release], *PACKAGES]
    try:
        packed = subprocess.run(command, cwd=CHECKOUT, capture_output=True, check=True).stdout
    except (FileNotFoundError, subprocess.CalledProcessError):
        pytest.skip(f"Needs git, and a clone whose history goes back to {RELEASES[release]}.")
    with tarfile.open(fileobj=io.BytesIO(packed)) as files:
        for file in filter(tarfile.TarInfo.isfile, files):
            write(tmp_path / file.name, files.extractfile(file).read())
    assert [one for package in PACKAGES for one in breaks(package, tmp_path, CHECKOUT)] == []


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


@pytest.mark.parametrize(
    ("module", "then", "now", "broken"),
    [
        ("play", "def bid(n): ...", "", True),
        ("play", "def bid(n): ...", "def bid(n, seat): ...", True),
        ("play", "def bid(n=1): ...", "def bid(n=2): ...", True),
        ("play", "def bid(n=1): ...", "def bid(n=setting(default=2)): ...", True),
        ("play", "class Hand:\n def made(self): ...", "class Hand: ...", True),
        ("play", "def bid(n=1): ...", "def bid(n=setting(default=1)): ...", False),
        ("play", "def bid(n): ...", "from .moved import bid as bid", False),
        ("play", "MOST = 1", "MOST = 2", False),
        ("link_views", "def page(request): ...", "", False),
    ],
)
def test_a_break_is_noticed(tmp_path, module, then, now, broken):
    for version, source in {"then": then, "now": now}.items():
        for name, text in {"__init__": "", "moved": "def bid(n): ...", module: source}.items():
            write(tmp_path / version / "scorekeeper" / f"{name}.py", text.encode())
    assert bool(breaks("scorekeeper", tmp_path / "then", tmp_path / "now")) == broken
