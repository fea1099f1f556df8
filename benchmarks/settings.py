"""The real settings, plus an empty view to compare with."""

from scorekeeper.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.urls"
