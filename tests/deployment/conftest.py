import pytest

from tests.support.postgres import HOW_TO_FIX, Postgres, program


@pytest.fixture(scope="module")
def postgres():
    if not program("initdb"):
        pytest.skip(HOW_TO_FIX)
    pytest.importorskip("psycopg")
    with Postgres() as running:
        yield running
