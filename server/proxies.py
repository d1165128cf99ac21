"""Takes the client's address and scheme from a trusted proxy's headers, and from no others."""

from collections.abc import Awaitable, Callable, Iterable
from ipaddress import ip_address, ip_network
from typing import Any, TypeAlias

Application: TypeAlias = Callable[[Any, Any, Any], Awaitable[None]]


class BehindProxies:
    """Applies X-Forwarded-For and -Proto. It is ASGI middleware so as to cover sockets too."""

    def __init__(self, application: Application, networks: Iterable[str]) -> None:
        self._application = application
        self._networks = [ip_network(each.strip(), strict=False) for each in networks]

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        if scope.get("client") and self._is_proxy(scope["client"][0]):
            scope = scope | self._forwarded(scope)
        await self._application(scope, receive, send)

    def _forwarded(self, scope: dict[str, Any]) -> dict[str, Any]:
        forwarded: dict[str, Any] = {}
        # Each proxy appends its own caller. Anything left of the client could be forged.
        for address in reversed(_values(scope, b"x-forwarded-for")):
            if not _is_address(address):
                break
            forwarded["client"] = (address, 0)
            if not self._is_proxy(address):
                break
        if _values(scope, b"x-forwarded-proto")[-1:] == ["https"]:
            forwarded["scheme"] = "https" if scope["type"] == "http" else "wss"
        return forwarded

    def _is_proxy(self, text: str) -> bool:
        if not self._networks or not _is_address(text):
            return False
        address = ip_address(text)
        address = getattr(address, "ipv4_mapped", None) or address
        return any(address in network for network in self._networks)


def _values(scope: dict[str, Any], header: bytes) -> list[str]:
    lines = (value.decode("latin-1") for name, value in scope["headers"] if name == header)
    return [value.strip() for line in lines for value in line.split(",")]


def _is_address(text: str) -> bool:
    try:
        ip_address(text)
    except ValueError:
        return False
    return True
