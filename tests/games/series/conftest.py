import pytest

from tests.support.api import Caller


@pytest.fixture
def party(storage):
    return [Caller.guest(name) for name in ("Ann", "Bo", "Cy", "Di")]
