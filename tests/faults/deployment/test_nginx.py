import asyncio
import json
import re
import ssl
from contextlib import closing, contextmanager
from http.client import HTTPSConnection

import pytest
from websockets.asyncio.client import connect

from tests.support.commands import run
from tests.support.fetching import fetch
from tests.support.programs import Program
from tests.support.server import wait_for


@contextmanager
def another_web_process(site):
    """Yield a check for whether it has answered a request through nginx."""
    site.replicas += 1
    newest = site.containers("web")[-1]
    earlier = len(site.output("nginx-1"))
    answered = f'"web":"{site.address(newest)}:{site.web_port}","web_status":"200"'
    try:
        site.start(newest)
        yield lambda: answered in site.output("nginx-1")[earlier:]
    finally:
        site.stop(newest)
        site.replicas -= 1


def test_a_new_web_process_gets_its_share(site):
    with another_web_process(site) as has_answered:
        wait_for(lambda: fetch(site.port, "/healthz") and has_answered())


def addresses_counted(site):
    return {key.rpartition(":")[2] for key in site.redis.keys("*:allowance:guests:*")}


def new_guest_claiming(site, address):
    response = fetch(site.port, "/api/v1/players", {"X-Forwarded-For": address}, form="{}")
    assert response.status == 201


def test_only_a_named_proxy_can_say_who_is_calling(site):
    new_guest_claiming(site, "203.0.113.9")
    assert addresses_counted(site) == {"127.0.0.1"}
    with site.fresh_nginx(FRICELLE_FRONT_PROXIES="192.0.2.1,127.0.0.0/8"):
        new_guest_claiming(site, "203.0.113.9, 203.0.113.7")
    assert addresses_counted(site) == {"127.0.0.1", "203.0.113.7"}


def test_metrics_are_only_inside(site):
    token = {"Authorization": "Bearer token"}
    assert fetch(site.web_port, "/metrics", token, address=site.address("web-1")).status == 200
    for path in "/metrics", "/metrics?a", "/%6detrics", "/static/../metrics":
        assert fetch(site.port, path, token).status == 404


def test_the_log_is_json_without_secrets(site):
    with site.fresh_nginx() as log:
        for path in "/continue/hush", "/account/reset/MQ/hush/", "/rules?q=hush":
            fetch(site.port, path, {"Referer": f"{site.url}/continue/hush"})
        wait_for(lambda: '"/rules"' in log())

    paths = [json.loads(line)["path"] for line in log().splitlines() if line.startswith("{")]
    assert {"/continue/[redacted]", "/account/reset/[redacted]"} <= set(paths)
    assert "hush" not in log()


def test_a_static_file_is_asked_of_a_web_process_once(site):
    path = re.search(r'/static/[^"]+\.css', fetch(site.port, "/rules").body.decode())[0]

    def requests():
        lines = [line for line in log().splitlines() if path in line]
        return len(lines) == 4 and map(json.loads, lines)

    with site.fresh_nginx() as log:
        for encoding in "br", "gzip", "br", "gzip":
            response = fetch(site.port, path, {"Accept-Encoding": encoding})
            assert response.headers["Content-Encoding"] == encoding
        # nginx's workers may write their lines in any order.
        assert sorted(each["web_status"] for each in wait_for(requests)) == ["", "", "200", "200"]


@pytest.mark.parametrize(
    ("scheme", "proxies", "warns"),
    [("https", "", True), ("https", "192.0.2.1", False), ("http", "", False)],
)
def test_an_https_address_that_nothing_serves_is_warned_of(site, scheme, proxies, warns):
    url = f"{scheme}://cards.example"
    with site.fresh_nginx(FRICELLE_PUBLIC_URL=url, FRICELLE_FRONT_PROXIES=proxies) as log:
        assert (f"plain HTTP only, so {url} will not work" in log()) == warns


async def first_message(address, context):
    """Not by the threaded client, which reads and writes one TLS connection at once."""
    async with connect(address, ssl=context, proxy=None, open_timeout=60) as socket:
        return json.loads(await socket.recv())


def test_a_certificate_turns_on_tls(site):
    tls, public_url = site.volume("tls"), f"https://127.0.0.1:{site.tls_port}"
    request = "req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem"
    subject = "-subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    assert run("openssl", *request.split(), *subject.split(), cwd=tls).returncode == 0
    trusting = ssl.create_default_context(cafile=tls / "fullchain.pem")
    (challenges := tls / "acme" / ".well-known" / "acme-challenge").mkdir(parents=True)
    (challenges / "word").write_text("proof")
    code = Program(site).create_race()["code"]

    def assert_serves_a_page():
        with closing(HTTPSConnection("127.0.0.1", site.tls_port, context=trusting)) as line:
            line.request("GET", "/rules")
            assert line.getresponse().status == 200

    with site.fresh_nginx(FRICELLE_PUBLIC_URL=public_url) as log:
        assert "plain HTTP only" not in log()
        assert fetch(site.port, "/rules?a").headers["Location"] == f"{public_url}/rules?a"
        assert fetch(site.port, "/.well-known/acme-challenge/word").body == b"proof"
        address = f"wss://127.0.0.1:{site.tls_port}/ws/v1/races/{code}"
        assert asyncio.run(first_message(address, trusting))["race"]["code"] == code
        # A process that knows the address sends plain HTTP to https, so it must be told which.
        with another_web_process(site) as has_answered:
            wait_for(lambda: assert_serves_a_page() or has_answered())
        trusting.set_alpn_protocols(["h2", "http/1.1"])
        with closing(HTTPSConnection("127.0.0.1", site.tls_port, context=trusting)) as line:
            line.connect()
            assert line.sock.selected_alpn_protocol() == "h2"
