"""The settings that come from environment variables; docs/running.md lists them.

Values are taken as they are written. django-environ's own readers would take a leading `$` for
the name of another variable, so only its parsers for URLs are used. No message quotes a value,
since any of them may be a secret.
"""

import logging
import os
import re
from collections.abc import Collection
from dataclasses import dataclass
from ipaddress import ip_network
from typing import Any
from zoneinfo import available_timezones

from django.core.exceptions import ImproperlyConfigured

from server import service_urls

_ON = ("on", "true", "yes", "y", "ok", "1")
_OFF = ("off", "false", "no", "n", "0")
_CHAT_HOSTS = ("hooks.slack.com", "discord.com", "discordapp.com")


@dataclass(frozen=True, repr=False)
class Environment:
    """The parsed variables. An empty value means that the variable was not set."""

    debug: bool
    secret_key: str
    secret_key_fallbacks: list[str]
    hsts_preload: bool
    trusted_proxies: list[str]
    database: dict[str, Any]
    redis_url: str
    redis_prefix: str
    solver: bool
    pool_deals: int
    static_from_source: bool
    rate_limits: bool
    mail: dict[str, Any]
    mail_from: str
    metrics_token: str
    log_format: str
    log_level: str
    day_zone: str
    chat_hosts: list[str]
    site_password: str


def read() -> Environment:
    """Parse the variables. Raises ImproperlyConfigured, naming any that cannot be understood."""
    debug = _switch("FRICELLE_DEBUG", default=False)
    return Environment(
        debug=debug,
        secret_key=_text("SECRET_KEY"),
        secret_key_fallbacks=_list("SECRET_KEY_FALLBACKS"),
        hsts_preload=_switch("FRICELLE_HSTS_PRELOAD", default=False),
        trusted_proxies=_networks("FRICELLE_TRUSTED_PROXIES"),
        database=service_urls.database(url) if (url := _text("DATABASE_URL")) else {},
        redis_url=service_urls.redis(url) if (url := _text("REDIS_URL")) else "",
        # An empty prefix is a prefix like any other.
        redis_prefix=os.environ.get("FRICELLE_REDIS_PREFIX", "fricelle:"),
        solver=_switch("FRICELLE_SOLVER", default=True),
        pool_deals=_count("FRICELLE_POOL_DEALS", default=4),
        static_from_source=_switch("FRICELLE_STATIC_FROM_SOURCE", default=debug),
        rate_limits=_switch("FRICELLE_RATE_LIMITS", default=True),
        mail=service_urls.mail(url) if (url := _text("EMAIL_URL")) else {},
        mail_from=_text("FRICELLE_MAIL_FROM") or "fricelle@localhost",
        metrics_token=_text("FRICELLE_METRICS_TOKEN"),
        log_format=_word("FRICELLE_LOG_FORMAT", ("plain", "json"), "plain or json") or "plain",
        log_level=_log_level("FRICELLE_LOG_LEVEL"),
        day_zone=_zone("FRICELLE_DAY_ZONE"),
        chat_hosts=_hosts("FRICELLE_CHAT_HOSTS", default=_CHAT_HOSTS),
        site_password=_text("FRICELLE_SITE_PASSWORD"),
    )


def _text(name: str) -> str:
    return os.environ.get(name, "")


def _list(name: str) -> list[str]:
    return [each for each in _text(name).split(",") if each]


def _word(name: str, words: Collection[str], expected: str) -> str:
    word = _text(name).strip().lower()
    if word and word not in words:
        raise ImproperlyConfigured(f"{name} must be {expected}.")
    return word


def _switch(name: str, default: bool) -> bool:
    word = _word(name, _ON + _OFF, "on or off")
    return word in _ON if word else default


def _log_level(name: str) -> str:
    levels = [level.lower() for level in logging.getLevelNamesMapping()]
    return _word(name, levels, "DEBUG, INFO, WARNING, ERROR or CRITICAL").upper() or "WARNING"


def _count(name: str, default: int) -> int:
    text = _text(name).strip() or str(default)
    if not text.isdecimal():
        raise ImproperlyConfigured(f"{name} must be a whole number, 0 or more.")
    return int(text)


def _zone(name: str) -> str:
    """Return a zone's name as IANA spells it, in whatever case it was given."""
    given = _text(name).strip().lower()
    if given in ("", "utc"):
        return "UTC"
    # Some systems list `localtime`, which would mean another zone on another machine.
    for zone in available_timezones() - {"localtime"}:
        if zone.lower() == given:
            return zone
    raise ImproperlyConfigured(f"{name} must be a time zone's IANA name, as in Europe/Oslo.")


def _hosts(name: str, default: Collection[str]) -> list[str]:
    hosts = [each.strip().lower() for each in _list(name)] or [*default]
    if hosts == ["off"]:
        return []
    if not all(re.fullmatch(r"[a-z0-9]+([.-]+[a-z0-9]+)*(:[0-9]{1,5})?", each) for each in hosts):
        raise ImproperlyConfigured(
            f"{name} must be off, or hosts with commas between, as in discord.com,chat.lan:8443."
        )
    return hosts


def _networks(name: str) -> list[str]:
    try:
        return [str(ip_network(each.strip(), strict=False)) for each in _list(name)]
    except ValueError:
        raise ImproperlyConfigured(
            f"{name} must be addresses or networks with commas between, as in 127.0.0.1,10.0.0.0/8."
        ) from None
