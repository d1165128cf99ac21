"""Who has been let into a private site.

A browser that has been let in has a cookie, and so does not need a player. A player who has used
such a browser is admitted too, which is what makes their tokens and invitations work. Both follow
from the site's password, so a new one shuts everyone out until they come in again.
"""

import unicodedata
from collections.abc import Mapping
from datetime import datetime

from django.conf import settings
from django.db.models import QuerySet
from django.http import HttpResponseBase
from django.utils.crypto import constant_time_compare

from server.accounts.ids import derived_secret
from server.accounts.models import Admission, Player, SitePassword, Token

COOKIE = "fricelle_admitted"


def is_password(text: str) -> bool:
    return constant_time_compare(_cookie_for(text), _cookie_for(settings.SITE_PASSWORD))


def has_cookie(cookies: Mapping[str, str]) -> bool:
    return constant_time_compare(cookies.get(COOKIE, ""), _cookie_for(settings.SITE_PASSWORD))


def set_cookie(response: HttpResponseBase) -> None:
    response.set_cookie(
        COOKIE,
        _cookie_for(settings.SITE_PASSWORD),
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def admit(player: Player) -> None:
    """Note that the player has come in. On a public site this does nothing."""
    if settings.SITE_PASSWORD:
        Admission.objects.update_or_create({"fingerprint": fingerprint()}, player=player)


def admitted_players() -> QuerySet[Player]:
    return Player.objects.filter(admission__fingerprint=fingerprint(), is_active=True)


def is_admitted_token(secret: str) -> bool:
    owner = Token.objects.owner(secret)
    return owner is not None and admitted_players().filter(pk=owner.pk).exists()


def adopt_password() -> bool:
    """Note the present password, or that there is none. Returns whether there is a new one."""
    SitePassword.objects.exclude(pk=fingerprint()).delete()
    return bool(settings.SITE_PASSWORD) and SitePassword.objects.get_or_create(pk=fingerprint())[1]


def password_set_at() -> datetime | None:
    """Return when the present password was adopted, or None if that is still to be done."""
    return SitePassword.objects.filter(pk=fingerprint()).values_list("set_at", flat=True).first()


def fingerprint() -> str:
    """Return what stands for the present password in storage. It lets nobody in."""
    return derived_secret("site-password", _normalised(settings.SITE_PASSWORD))


def _cookie_for(password: str) -> str:
    return derived_secret("admitted", _normalised(password))


def _normalised(password: str) -> str:
    # A phone's keyboard may add a space, and systems spell "å" in two ways.
    return unicodedata.normalize("NFC", password.strip())
