import pytest

from tests.support.engine import guests


@pytest.fixture
def players(storage):
    return guests("Ann", "Bo", "Cy")
