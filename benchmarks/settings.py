"""The real settings, plus an empty view to compare with."""

from scorekeeper.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.urls"
# One account at one address stands in for all the tables.
WRITES_A_MINUTE = STREAMS_AN_ADDRESS = 10**6
