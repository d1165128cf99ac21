"""DATABASE_URL, REDIS_URL and EMAIL_URL, whose passwords people paste in without escaping them.

A URL parser ends the host at the first `/`, `?` or `#`, and so takes the start of such a password
for the port and quotes it in its error. Here the password is escaped before any parser sees it.
"""

import re
from collections.abc import Callable, Collection
from typing import Any, TypeVar
from urllib.parse import quote

from django.core.exceptions import ImproperlyConfigured
from environ import Env
from redis.connection import parse_url

from server import redis_clients

IMPLICIT_TLS_PORT = 465

_HOST = r"(?: \[ [^]@]* \] | [^][:/?#@,]* ) (?: :\d* )?"
# The credentials end at the first `@` that is followed by hosts, a path and a query. Of those,
# only the query's values may hold another `@`.
_NETWORK_ADDRESS = re.compile(
    rf"""
    (?: (?P<credentials> .*? ) @ )??
    (?P<place> {_HOST} (?: ,{_HOST} )* (?: /[^?#@]* )? (?: \? (?: \w+=.* )? )? )
    """,
    re.VERBOSE,
)
_FILE_ADDRESS = re.compile(r"(?: (?P<credentials> .*? ) @ )?? (?P<place> /.* )", re.VERBOSE)

_Parsed = TypeVar("_Parsed")


def database(url: str) -> dict[str, Any]:
    """Parse DATABASE_URL into an entry for Django's DATABASES."""
    entry: dict[str, Any] = _parse(
        url,
        ("postgres", "postgresql", "psql", "pgsql", "sqlite"),
        Env.db_url_config,
        "DATABASE_URL must look like postgres://USER:PASSWORD@HOST/NAME or sqlite:////PATH.",
    )
    return entry


def redis(url: str) -> str:
    """Check REDIS_URL, and return it escaped as Redis's client needs it."""

    def checked(escaped: str) -> str:
        for node in map(parse_url, redis_clients.node_urls(escaped)):
            if redis_clients.is_cluster(escaped) and (node.get("db") or "host" not in node):
                raise ValueError
        return escaped

    return _parse(
        url,
        ("redis", "rediss", "redis+cluster", "rediss+cluster", "unix"),
        checked,
        "REDIS_URL must look like redis://:PASSWORD@HOST:PORT, rediss://…, unix:///PATH or "
        "redis+cluster://:PASSWORD@HOST:PORT,HOST:PORT.",
    )


def mail(url: str) -> dict[str, Any]:
    """Parse EMAIL_URL into Django's EMAIL_ settings."""
    settings: dict[str, Any] = _parse(
        url,
        Env.EMAIL_SCHEMES,
        Env.email_url_config,
        "EMAIL_URL must look like smtp+tls://USER:PASSWORD@HOST:587.",
    )
    if settings["EMAIL_PORT"] == IMPLICIT_TLS_PORT:
        # That port speaks TLS from the first byte, so a wait for its greeting would time out.
        settings |= {"EMAIL_USE_SSL": True, "EMAIL_USE_TLS": False}
    return settings


def _parse(
    url: str, schemes: Collection[str], parser: Callable[[str], _Parsed], advice: str
) -> _Parsed:
    """Escape the URL's credentials and parse it. Raises ImproperlyConfigured with `advice`."""
    scheme, separator, address = url.strip().partition("://")
    scheme = scheme.lower()
    pattern = _FILE_ADDRESS if scheme in ("sqlite", "unix", "filemail") else _NETWORK_ADDRESS
    if not (separator and scheme in schemes and (parts := pattern.fullmatch(address))):
        raise ImproperlyConfigured(advice)
    # Escapes that are there already keep their meaning.
    credentials = quote(parts["credentials"], safe=":%") + "@" if parts["credentials"] else ""
    try:
        return parser(f"{scheme}://{credentials}{parts['place']}")
    except ValueError:
        # The parser's own message may quote a part of the URL.
        raise ImproperlyConfigured(advice) from None
