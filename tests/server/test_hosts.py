"""Who is answered, and with what protection, for each way of reaching the server."""

import re
from http.cookies import SimpleCookie

import pytest

from tests.support.fetching import fetch
from tests.support.server import Server

PUBLIC_URL = "https://cards.example"
FORM_PAGE = "/admin/login/"


@pytest.fixture(scope="module")
def behind_a_tunnel(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data"), "--public-url", f"{PUBLIC_URL}/") as server:
        yield server


def csrf_cookie(response):
    return SimpleCookie("; ".join(response.headers.get_all("Set-Cookie")))["fricelle_csrf"]


def post_form(server, host, origin):
    token = csrf_cookie(fetch(server.port, FORM_PAGE, {"Host": host})).value
    headers = {"Host": host, "Origin": origin, "Cookie": f"fricelle_csrf={token}"}
    return fetch(server.port, FORM_PAGE, headers, form=f"csrfmiddlewaretoken={token}").status


def test_the_terminal_gives_the_public_url(behind_a_tunnel):
    assert f"Everyone plays at {PUBLIC_URL}\n" in behind_a_tunnel.output()
    assert "Nobody else" not in behind_a_tunnel.output()


@pytest.mark.parametrize("host", ["cards.example", "127.0.0.1:8000"], ids=["kept", "rewritten"])
def test_https_works_whatever_the_proxy_does_to_the_host(behind_a_tunnel, host):
    page = fetch(behind_a_tunnel.port, FORM_PAGE, {"Host": host})
    assert csrf_cookie(page)["secure"]
    assert page.getheader("Strict-Transport-Security") == "max-age=31536000"
    assert post_form(behind_a_tunnel, host, origin=PUBLIC_URL) == 200
    assert post_form(behind_a_tunnel, host, origin="https://other.example") == 403


def test_an_unknown_host_is_told_about_the_flag_whatever_it_forwards(behind_a_tunnel):
    headers = {"Host": "other.example", "X-Forwarded-Host": "cards.example"}
    response = fetch(behind_a_tunnel.port, "/", headers)
    assert response.status == 400
    assert response.getheader("Content-Type").startswith("text/plain")
    assert b"--public-url" in response.body


def test_on_a_network_any_name_works_over_plain_http(tmp_path):
    with Server(tmp_path, "--host", "0.0.0.0") as server:
        assert re.search(rf"can open http://[\d.]+:{server.port}\n|is not known", server.output())
        host = f"laptop.local:{server.port}"
        page = fetch(server.port, FORM_PAGE, {"Host": host, "X-Forwarded-Proto": "https"})
        assert not csrf_cookie(page)["secure"]
        assert page.getheader("Strict-Transport-Security") is None
        assert post_form(server, host, origin=f"http://{host}") == 200
