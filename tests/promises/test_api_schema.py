"""docs/openapi.yaml is the API as released. Things can be added to it, and never taken away."""

from pathlib import Path

import pytest
import yaml

from tests.support.api import schema

RELEASED = Path(__file__).parents[2] / "docs" / "openapi.yaml"
PROSE = {"description", "summary"}


def missing(old, new, path=""):
    """Yield the path of everything in `old` that `new` lacks."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old.keys() - PROSE:
            yield from missing(old[key], new.get(key), f"{path}/{key}")
    elif isinstance(old, list) and isinstance(new, list):
        yield from (
            f"{path}/{one}" for one in old if all(any(missing(one, other, path)) for other in new)
        )
    elif old != new:
        yield path


def test_nothing_was_removed_from_the_api():
    assert list(missing(yaml.safe_load(RELEASED.read_text()), schema())) == []


def test_the_file_has_everything_that_was_added():
    added = list(missing(schema(), yaml.safe_load(RELEASED.read_text())))
    assert added == [], "Once nothing is removed, run: make schema"


@pytest.mark.parametrize(
    ("new", "lost"),
    [({"a": {"enum": [2, 1, 3]}, "b": 1}, []), ({"a": {"enum": [1]}}, ["/a/enum/2"]), ({}, ["/a"])],
)
def test_a_removal_is_noticed(new, lost):
    assert list(missing({"a": {"enum": [1, 2]}}, new)) == lost
