import pytest

from server.accounts.models import Player
from tests.support.accounts import new_account


@pytest.fixture(autouse=True)
def _storage(storage):
    pass


@pytest.fixture
def ann(storage):
    return new_account("Ann", "ann@example.org")


@pytest.fixture
def guest(storage):
    return Player.objects.create_guest("Gus")
