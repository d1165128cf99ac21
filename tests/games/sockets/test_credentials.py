from tests.support.cookies import session_cookie
from tests.support.programs import RaceSocket


def recognised(server, code, headers):
    with RaceSocket(server, code, headers).greeted() as socket:
        assert (socket.snapshot["board"] is None) == (socket.snapshot["you"] is None)
        return socket.snapshot["you"]


def test_a_cookie_counts_only_with_the_sites_own_origin(server, ann, code):
    cookie = {"Cookie": session_cookie(ann)}
    assert recognised(server, code, cookie | {"Origin": server.url}) == ann.id
    assert recognised(server, code, cookie) is None
    for origin in ("http://elsewhere.test", "http://127.0.0.1:1", "http://127.0.0.1"):
        assert recognised(server, code, cookie | {"Origin": origin}) is None


def test_a_cookie_that_names_no_session_is_a_strangers(server, code):
    headers = {"Cookie": "fricelle_session=" + "x" * 32, "Origin": server.url}
    assert recognised(server, code, headers) is None


def test_a_token_counts_from_any_origin_and_a_code_in_any_case(server, ann, code):
    headers = ann.headers | {"Origin": "http://elsewhere.test"}
    assert recognised(server, code.lower(), headers) == ann.id


def test_a_bad_token_is_refused_rather_than_made_a_spectator(server, code):
    with RaceSocket(server, code, {"Authorization": "Bearer wrong"}) as socket:
        assert socket.receive()["code"] == "bad_token"
        assert socket.await_close() == 4401
