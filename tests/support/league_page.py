"""Settings for a site with one more live page, which follows a league."""

from scorekeeper.settings import *  # noqa: F403

ROOT_URLCONF = "tests.support.league_page_urls"
