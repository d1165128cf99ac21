import asyncio
import subprocess

import pytest

from server.accounts.throttling import rate_limit_address
from server.proxies import BehindProxies
from tests.support.server import FRICELLE, user_environment


def seen_behind(networks, peer, forwarded_for):
    seen = {}

    async def application(scope, receive, send):
        seen.update(scope)

    headers = [(b"x-forwarded-for", forwarded_for.encode()), (b"x-forwarded-proto", b"https")]
    scope = {"type": "http", "scheme": "http", "client": (peer, 1), "headers": headers}
    asyncio.run(BehindProxies(application, networks)(scope, None, None))
    return seen["client"][0], seen["scheme"]


@pytest.mark.parametrize(
    ("networks", "peer", "forwarded_for", "seen"),
    [
        ([], "10.0.0.2", "192.0.2.1", ("10.0.0.2", "http")),
        (["10.0.0.0/24"], "192.0.2.9", "192.0.2.1", ("192.0.2.9", "http")),
        (["10.0.0.0/24"], "10.0.0.2", "192.0.2.1", ("192.0.2.1", "https")),
        (["10.0.0.0/24"], "::ffff:10.0.0.2", "192.0.2.1", ("192.0.2.1", "https")),
        (["10.0.0.0/24"], "10.0.0.2", "192.0.2.7, 192.0.2.1, 10.0.0.3", ("192.0.2.1", "https")),
        (["10.0.0.0/24"], "10.0.0.2", "192.0.2.7, nonsense", ("10.0.0.2", "https")),
    ],
)
def test_only_a_configured_proxy_is_believed(networks, peer, forwarded_for, seen):
    assert seen_behind(networks, peer, forwarded_for) == seen


def test_an_ipv6_subscriber_counts_as_one_address():
    assert (
        rate_limit_address("2001:db8::1")
        == rate_limit_address("2001:db8::2")
        != rate_limit_address("2001:db8:0:1::1")
    )
    assert rate_limit_address("::ffff:192.0.2.1") == "192.0.2.1"


def test_the_deployment_check_is_clean_behind_tls(tmp_path):
    env = user_environment() | {
        "FRICELLE_DATA": str(tmp_path),
        "FRICELLE_PUBLIC_URL": "https://cards.example",
        "FRICELLE_TRUSTED_PROXIES": "10.0.0.0/24",
        "FRICELLE_HSTS_PRELOAD": "on",
    }
    command = [*FRICELLE, "manage", "check", "--deploy", "--fail-level", "WARNING"]

    done = subprocess.run(command, env=env, capture_output=True, text=True, check=False)

    assert "no issues (0 silenced)" in done.stdout, done.stderr
