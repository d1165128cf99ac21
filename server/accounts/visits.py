"""A guest is made when first needed, and remembered for a year from the last visit."""

import secrets
from collections.abc import Callable
from datetime import timedelta

from django.conf import settings
from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from server.accounts.ids import derived_id
from server.accounts.lifecycle import leave_behind, merge
from server.accounts.models import Player
from server.accounts.throttling import NEW_GUESTS, address_of

# A secret that a browser gets with its first page, and from which its guest's id follows. Two
# requests that overlap, or a second after a lost reply, therefore become the same guest.
BROWSER_COOKIE = "fricelle_browser"
# Once the guest's session has been used, the secret leads to them only for this long.
OVERLAP = timedelta(minutes=2)
_IS_UNUSED = "is_unused"
_RENEWS_BROWSER = "fricelle.renews_browser"


def current_player(request: HttpRequest) -> Player | None:
    return request.user if isinstance(request.user, Player) else None


def browser_secret(request: HttpRequest) -> str:
    """Return the secret in the browser's cookie, or a new one each time if it has no cookie."""
    return request.COOKIES.get(BROWSER_COOKIE) or secrets.token_urlsafe(32)


def ensure_player(request: HttpRequest, name: str = "") -> Player:
    """Return the request's player, first making and signing in a guest if there is none."""
    player = current_player(request)
    if player is None:
        NEW_GUESTS.require(address_of(request))
        player_id = derived_id("guest", browser_secret(request))
        player = Player.objects.get_or_create_guest(player_id, name)
        if not _is_new_guest(player):
            player = Player.objects.create_guest(name)
            renew_browser_secret(request)
        login(request, player)
        request.session[_IS_UNUSED] = True
    return player


def _is_new_guest(player: Player) -> bool:
    has_come_back = player.last_visit > player.created_at
    is_settled = has_come_back and timezone.now() - player.created_at > OVERLAP
    return player.is_active and not player.is_account and not is_settled


def sign_in(request: HttpRequest, player: Player, *, with_guest: bool = True) -> None:
    if with_guest:
        merge_current_guest(request, player)
    elif guest := current_player(request):
        leave_behind(guest, player)
    renew_browser_secret(request)
    login(request, player)


def merge_current_guest(request: HttpRequest, player: Player) -> None:
    """Merge the browser's guest into `player`, since a guest cannot sign in again later."""
    if visitor := current_player(request):
        merge(visitor, into=player)


def renew_browser_secret(request: HttpRequest) -> None:
    """Have the response replace the browser's secret, so that it can become another guest."""
    request.META[_RENEWS_BROWSER] = True


def note_visit(player: Player) -> None:
    now = timezone.now()
    if player.last_visit.date() != now.date():
        player.last_visit = now
        player.save(update_fields=["last_visit"])


class RenewSessionMiddleware:
    """Keeps a browser's two cookies alive.

    The session is renewed once a day, which spares the write that SESSION_SAVE_EVERY_REQUEST makes
    on each request.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        # Only where the view has loaded the session anyway, and the database has just answered.
        if request.session.accessed and response.status_code < 500:
            _renew_session(request)
            is_page = response.get("Content-Type", "").startswith("text/html")
            is_new = is_page and BROWSER_COOKIE not in request.COOKIES
            if is_new or _RENEWS_BROWSER in request.META:
                _set_browser_secret(response)
        return response


def _renew_session(request: HttpRequest) -> None:
    player, today = current_player(request), timezone.now().date().isoformat()
    if player is None:
        return
    came_with_it = request.COOKIES.get(settings.SESSION_COOKIE_NAME) == request.session.session_key
    if came_with_it and request.session.pop(_IS_UNUSED, False):
        Player.objects.filter(pk=player.pk).update(last_visit=timezone.now())
        renew_browser_secret(request)
    if request.session.get("renewed") != today:
        request.session["renewed"] = today
        note_visit(player)


def _set_browser_secret(response: HttpResponse) -> None:
    response.set_cookie(
        BROWSER_COOKIE,
        secrets.token_urlsafe(32),
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
