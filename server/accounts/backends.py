"""Every check of a password, the admin's included, with guesses counted by name.

A browser that has been signed in under the name has its own count, which no stranger can use up.
"""

from math import ceil
from typing import Any

from django.conf import settings
from django.contrib.auth.backends import ModelBackend
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponseBase
from django.utils.translation import gettext as _

from server.accounts.likeness import case_key
from server.accounts.models import Player
from server.accounts.throttling import PASSWORD_CHECKS, PASSWORD_GUESSES, address_of

THROTTLED = "throttled"
_KNOWN_COOKIE = "fricelle_known"


class ThrottledBackend(ModelBackend):
    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **kwargs: Any,
    ) -> Player | None:
        """Check a password, and count the guess.

        Raises ValidationError when the guesses are used up, which any form shows as its error.
        """
        key = case_key(username or "")
        subject = f"{key}:known" if request and _is_known(request, key) else key
        address_waits_s = PASSWORD_CHECKS.spend(address_of(request)) if request else 0
        if wait_s := address_waits_s or PASSWORD_GUESSES.spend(subject):
            message = _("Too many wrong passwords. Try again in %(minutes)s\xa0min.")
            raise ValidationError(message, THROTTLED, {"minutes": ceil(wait_s / 60)})
        player = super().authenticate(request, username, password, **kwargs)
        if player:
            PASSWORD_GUESSES.restore(subject)
        elif _is_suspended(key, password or ""):
            raise ValidationError(_("A moderator has suspended this account."))
        return player


def remember_browser(response: HttpResponseBase, account: Player) -> None:
    """Set the cookie that gives this browser its own count of guesses at the account's password."""
    response.set_signed_cookie(
        _KNOWN_COOKIE,
        account.pk,
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def _is_suspended(key: str, password: str) -> bool:
    """Only someone who has the password is told."""
    account = Player.objects.filter(case_key=key, is_active=False).first()
    return account is not None and account.check_password(password)


def _is_known(request: HttpRequest, key: str) -> bool:
    ids = [request.user.pk, request.get_signed_cookie(_KNOWN_COOKIE, None)]
    return Player.objects.filter(pk__in=ids, case_key=key).exists()
