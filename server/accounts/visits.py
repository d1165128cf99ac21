"""A guest is made when first needed, and remembered for a year from the last visit."""

from collections.abc import Callable

from django.conf import settings
from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from server.accounts.lifecycle import merge
from server.accounts.models import Player
from server.accounts.throttling import NEW_GUESTS, address_of


def current_player(request: HttpRequest) -> Player | None:
    return request.user if isinstance(request.user, Player) else None


def ensure_player(request: HttpRequest, name: str = "") -> Player:
    player = current_player(request)
    if player is None:
        NEW_GUESTS.require(address_of(request))
        player = Player.objects.create_guest(name)
        login(request, player, settings.AUTHENTICATION_BACKENDS[0])
    return player


def sign_in(request: HttpRequest, player: Player) -> None:
    bring_guest_along(request, player)
    login(request, player, settings.AUTHENTICATION_BACKENDS[0])


def bring_guest_along(request: HttpRequest, player: Player) -> None:
    """A guest has no way back in, so its games go to whoever takes over its browser."""
    if visitor := current_player(request):
        merge(visitor, into=player)


def note_visit(player: Player) -> None:
    now = timezone.now()
    if player.last_visit.date() != now.date():
        player.last_visit = now
        player.save(update_fields=["last_visit"])


class RenewSessionMiddleware:
    """Once a day, which spares the write that SESSION_SAVE_EVERY_REQUEST makes on each request."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        # Only where the view has loaded the session anyway, and the database has just answered.
        if request.session.accessed and response.status_code < 500:
            today = timezone.now().date().isoformat()
            if (player := current_player(request)) and request.session.get("renewed") != today:
                request.session["renewed"] = today
                note_visit(player)
        return response
