"""Addresses that leave the site, in a chat message or an API answer."""

import ipaddress

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port


def absolute_url(request: HttpRequest, path: str) -> str:
    """An address that works for the caller."""
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)


def shareable_url(request: HttpRequest, path: str) -> str:
    """An address that works for the caller's friends, which localhost does not."""
    if settings.NETWORK_URL and not settings.PUBLIC_URL and _names_own_machine(request):
        return settings.NETWORK_URL + path
    return absolute_url(request, path)


def is_unshareable(request: HttpRequest) -> bool:
    return _names_own_machine(request) and not (settings.PUBLIC_URL or settings.NETWORK_URL)


def _names_own_machine(request: HttpRequest) -> bool:
    domain, _ = split_domain_port(request.get_host())
    try:
        address = ipaddress.ip_address(domain.strip("[]"))
    except ValueError:
        return domain.rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified
