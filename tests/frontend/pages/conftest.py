import pytest

from server.accounts.models import Player


@pytest.fixture(autouse=True)
def _storage(storage):
    pass


@pytest.fixture
def host():
    return Player.objects.create_guest("Bjørn Åsen")


@pytest.fixture
def host_client(client, host):
    signed_in = type(client)()
    signed_in.force_login(host)
    return signed_in
