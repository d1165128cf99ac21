"""Who is on the other end of a WebSocket."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any, Literal

from channels.db import database_sync_to_async
from django.conf import settings
from django.contrib.auth import get_user
from django.http import HttpRequest
from django.http.cookie import parse_cookie

from server.accounts import admission
from server.accounts.bearer import bearer_of, bearer_token


@dataclass(frozen=True, slots=True)
class Credential:
    kind: Literal["token", "session"]
    secret: str = field(repr=False)

    @property
    def digest(self) -> str:
        return hashlib.sha256(f"{self.kind} {self.secret}".encode()).hexdigest()

    async def owner(self) -> str | None:
        """Return the player's id, or None if the session is nobody's.

        Raises BadTokenError, and lets the database's errors through: whoever cannot be checked
        just now must not be taken for a stranger.
        """
        if self.kind == "token":
            return (await database_sync_to_async(bearer_of)(self.secret)).pk
        return await database_sync_to_async(_session_owner)(self.secret)


def credential_of(scope: Mapping[str, Any]) -> Credential | None:
    headers = _headers_of(scope)
    if (token := bearer_token(headers.get("authorization", ""))) is not None:
        return Credential("token", token)
    session_key = parse_cookie(headers.get("cookie", "")).get(settings.SESSION_COOKIE_NAME)
    if session_key and _is_own_origin(headers.get("origin", ""), headers.get("host", "")):
        return Credential("session", session_key)
    return None


async def is_admitted(scope: Mapping[str, Any]) -> bool:
    """Return whether the caller may use the site at all. Only a private one refuses anyone."""
    if not settings.SITE_PASSWORD:
        return True
    headers = _headers_of(scope)
    if (token := bearer_token(headers.get("authorization", ""))) is not None:
        return await database_sync_to_async(admission.is_admitted_token)(token)
    is_own_page = _is_own_origin(headers.get("origin", ""), headers.get("host", ""))
    return is_own_page and admission.has_cookie(parse_cookie(headers.get("cookie", "")))


def _headers_of(scope: Mapping[str, Any]) -> dict[str, str]:
    return {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}


def _is_own_origin(origin: str, host: str) -> bool:
    """Return whether one of this site's own pages opened the socket.

    Browsers send cookies with any site's socket, and Channels' own check ignores the port.
    """
    return bool(origin) and origin in (f"http://{host}", f"https://{host}", settings.PUBLIC_URL)


def _session_owner(session_key: str) -> str | None:
    request = HttpRequest()
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(session_key)
    player_id: str | None = get_user(request).pk
    return player_id
