"""Where the server listens, and which address its players should be given."""

import ipaddress
import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import urlsplit

import ifaddr

DEFAULT_HOST = "127.0.0.1"
DEFAULT_PORT = 8000

_LOOPBACK_HOSTS = [".localhost", "127.0.0.1", "[::1]"]
_DEFAULT_PORTS = {"http": 80, "https": 443}
_HOST_NAME = re.compile(r"[a-z0-9-]+(\.[a-z0-9-]+)*")
# Bridges to containers and virtual machines, and VPN tunnels, as Linux and macOS name them.
_VIRTUAL_INTERFACE = re.compile(
    r"docker|br-|bridge|veth|virbr|vbox|vmnet|lx[cd]|incus|podman|cni|flannel"
    r"|u?tun|tap|wg|ppp|ipsec|tailscale|zt|nordlynx|proton"
)
_HOME_NETWORKS = ipaddress.IPv4Network("192.168.0.0/16")


class BadPublicUrlError(ValueError):
    def __init__(self, text: str, fault: str) -> None:
        # What stands before an `@` may be a password.
        shown = "" if "@" in text else f" {text!r}"
        super().__init__(f"The public URL{shown} {fault}. Write it like https://example.org")


@dataclass(frozen=True)
class Addresses:
    host: str = DEFAULT_HOST
    port: int = DEFAULT_PORT
    public_url: str = ""

    @classmethod
    def from_environment(cls) -> "Addresses":
        port = os.environ.get("FRICELLE_PORT", "").strip() or str(DEFAULT_PORT)
        if not port.isdecimal():
            raise ValueError("FRICELLE_PORT must be a number.")
        return cls(
            os.environ.get("FRICELLE_HOST") or DEFAULT_HOST,
            int(port),
            parse_public_url(os.environ.get("FRICELLE_PUBLIC_URL", "")),
        )

    def as_environment(self) -> dict[str, str]:
        return {
            "FRICELLE_HOST": self.host,
            "FRICELLE_PORT": str(self.port),
            "FRICELLE_PUBLIC_URL": self.public_url,
        }

    @property
    def loopback_only(self) -> bool:
        """Return whether nobody on another machine can open a link."""
        return self._on_loopback and not self.public_url

    @property
    def local_url(self) -> str:
        """Return the address to open on this machine."""
        host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(self.host, self.host)
        return _origin("http", host, self.port)

    @property
    def network_url(self) -> str:
        """Return the address to open on the same network, or "" if none is known."""
        if self._on_loopback or os.environ.get("FRICELLE_FIND_ADDRESS") == "off":
            return ""
        if self.host not in ("0.0.0.0", "::"):
            return self.local_url
        address = choose_network_address(_interface_addresses())
        return _origin("http", address, self.port) if address else ""

    @property
    def allowed_hosts(self) -> list[str]:
        if not self._on_loopback:
            # Phones arrive by IP address, by .local name or by whatever the router calls us.
            return ["*"]
        public_host = urlsplit(self.public_url).hostname
        return _LOOPBACK_HOSTS + [_bracketed(host) for host in (self.host, public_host) if host]

    @property
    def _on_loopback(self) -> bool:
        try:
            return ipaddress.ip_address(self.host).is_loopback
        except ValueError:
            return self.host == "localhost"


def parse_public_url(text: str) -> str:
    """Return the URL's origin exactly as a browser sends it, so the two can be compared as text."""
    text = text.strip()
    if not text:
        return ""
    if not text.lower().startswith(("http://", "https://")):
        raise BadPublicUrlError(text, "does not begin with https:// or http://")
    try:
        url = urlsplit(text)
        host, port = _ascii_host(url.hostname or ""), url.port
    except ValueError:
        raise BadPublicUrlError(text, "has no valid host name and port") from None
    if url.path.strip("/") or url.query or url.fragment:
        raise BadPublicUrlError(text, "has a path, but Fricelle needs a host name to itself")
    if url.username is not None:
        raise BadPublicUrlError(text, "holds a user name, which every invitation would show")
    return _origin(url.scheme, host, port or _DEFAULT_PORTS[url.scheme])


def choose_network_address(candidates: Iterable[tuple[str, str]]) -> str | None:
    """Of (interface, IPv4 address) pairs, pick the address that a friend most likely can reach."""
    ranked = [
        (bool(_VIRTUAL_INTERFACE.match(interface)), not ip.is_private, ip not in _HOME_NETWORKS, ip)
        for interface, address in candidates
        if not (ip := ipaddress.IPv4Address(address)).is_loopback and not ip.is_link_local
        # WSL 2 keeps a private address of its own on the loopback interface.
        if interface not in ("lo", "lo0")
    ]
    return str(min(ranked)[-1]) if ranked else None


def _interface_addresses() -> list[tuple[str, str]]:
    return [
        (adapter.name, address.ip)
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if isinstance(address.ip, str)
    ]


def _ascii_host(host: str) -> str:
    if ":" in host:
        return str(ipaddress.IPv6Address(host))
    name = host.encode("idna").decode().removesuffix(".")
    if not _HOST_NAME.fullmatch(name):
        raise ValueError(host)
    return name


def _origin(scheme: str, host: str, port: int) -> str:
    suffix = "" if port == _DEFAULT_PORTS[scheme] else f":{port}"
    return f"{scheme}://{_bracketed(host)}{suffix}"


def _bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host
