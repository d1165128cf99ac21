import pytest

from tests.support.programs import Program, started_race


@pytest.fixture(autouse=True)
def _no_traceback(request):
    server = "server" in request.fixturenames and request.getfixturevalue("server")
    earlier = len(server.output()) if server else 0
    yield
    assert not server or "Traceback" not in server.output()[earlier:]


@pytest.fixture
def ann(server):
    return Program(server, "Ann")


@pytest.fixture
def bo(server):
    return Program(server, "Bo")


@pytest.fixture
def code(ann, bo):
    """A race on deal 1 that Ann and Bo have just begun."""
    return started_race(ann, bo)
