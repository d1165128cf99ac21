import pytest

from server import addresses
from server.addresses import Addresses, BadPublicUrlError, choose_network_address, parse_public_url


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("", ""),
        (" HTTPS://Cards.Example/ ", "https://cards.example"),
        ("https://cards.example:443", "https://cards.example"),
        ("http://cards.example:80", "http://cards.example"),
        ("https://cards.example:8443/", "https://cards.example:8443"),
        ("https://blåbær.example", "https://xn--blbr-roah.example"),
        ("http://[2001:DB8:0::1]:8000", "http://[2001:db8::1]:8000"),
    ],
)
def test_a_public_url_becomes_the_origin_that_a_browser_sends(typed, origin):
    assert parse_public_url(typed) == origin


@pytest.mark.parametrize(
    ("typed", "fault"),
    [
        ("cards.example", "does not begin with https://"),
        ("cards.example:8000", "does not begin with https://"),
        ("ftp://cards.example", "does not begin with https://"),
        ("https://cards.example/freecell", "has a path"),
        ("https://cards.example/?a=1", "has a path"),
        ("https://", "no valid host"),
        ("https://*", "no valid host"),
        ("https://.example", "no valid host"),
        ("https://two words.example", "no valid host"),
        ("https://cards.example:99999", "no valid host"),
        ("https://[::1", "no valid host"),
        ("https://me:secret@cards.example", "user name"),
    ],
)
def test_a_bad_public_url_is_told_its_fault(typed, fault):
    with pytest.raises(BadPublicUrlError, match=fault):
        parse_public_url(typed)


@pytest.mark.parametrize(
    ("interfaces", "chosen"),
    [
        ({"docker0": "172.17.0.1", "wlan0": "192.168.1.5"}, "192.168.1.5"),
        ({"virbr0": "192.168.122.1", "enp3s0": "10.0.0.7"}, "10.0.0.7"),
        ({"utun3": "10.8.0.2", "bridge100": "192.168.64.1", "en0": "172.20.10.2"}, "172.20.10.2"),
        ({"eth0": "10.0.0.7", "wlan0": "192.168.1.5"}, "192.168.1.5"),
        ({"lo": "10.255.255.254", "eth0": "172.28.1.2"}, "172.28.1.2"),
        ({"tailscale0": "100.64.0.9"}, "100.64.0.9"),
        ({"lo": "127.0.0.1", "en1": "169.254.3.4"}, None),
    ],
)
def test_the_real_network_is_preferred_to_bridges_and_tunnels(interfaces, chosen):
    assert choose_network_address(interfaces.items()) == chosen


@pytest.fixture
def on_a_home_network(monkeypatch):
    monkeypatch.delenv("FRICELLE_FIND_ADDRESS", raising=False)
    monkeypatch.setattr(addresses, "_interface_addresses", lambda: [("wlan0", "192.168.1.5")])


@pytest.mark.usefixtures("on_a_home_network")
@pytest.mark.parametrize(
    ("host", "local_url", "network_url"),
    [
        ("127.0.0.1", "http://127.0.0.1:8000", ""),
        ("localhost", "http://localhost:8000", ""),
        ("::1", "http://[::1]:8000", ""),
        ("0.0.0.0", "http://127.0.0.1:8000", "http://192.168.1.5:8000"),
        ("::", "http://[::1]:8000", "http://192.168.1.5:8000"),
        ("10.0.0.7", "http://10.0.0.7:8000", "http://10.0.0.7:8000"),
    ],
)
def test_addresses_follow_from_the_host(host, local_url, network_url):
    found = Addresses(host)
    assert (found.local_url, found.network_url) == (local_url, network_url)
    assert found.loopback_only == (network_url == "")
    assert ("*" in found.allowed_hosts) == (network_url != "")


@pytest.mark.usefixtures("on_a_home_network")
def test_a_container_can_keep_its_address_out_of_invitations(monkeypatch):
    monkeypatch.setenv("FRICELLE_FIND_ADDRESS", "off")
    assert Addresses("0.0.0.0").network_url == ""
    assert not Addresses("0.0.0.0").loopback_only


def test_a_public_url_opens_loopback_to_that_host_alone():
    found = Addresses(public_url="https://cards.example:8443")
    assert not found.loopback_only
    assert set(found.allowed_hosts) == {".localhost", "127.0.0.1", "[::1]", "cards.example"}
