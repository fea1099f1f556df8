import pytest

from tests.exchange.clubs import Club


@pytest.fixture
def club(api):
    return Club(api)
