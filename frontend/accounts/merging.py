"""Signing in merges the browser's guest, and asks first if that would cost a ranked result."""

from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from server.accounts import lifecycle
from server.accounts.models import Player
from server.accounts.visits import current_player, sign_in

# In the guest's session: the player whom they have proved to be, and the page to go to next.
_PENDING = "signing_in"
_TIME_TO_CHOOSE_S = 5 * 60


def sign_in_or_ask(request: HttpRequest, player: Player, onward: str) -> HttpResponse:
    """Sign the visitor in as `player`, or first ask whether to merge their guest.

    The caller must have checked that the visitor is that player.
    """
    guest = current_player(request)
    if guest and lifecycle.days_lost_by_merging(guest, into=player):
        pending = [player.pk, player.get_session_auth_hash(), onward]
        request.session[_PENDING] = signing.dumps(pending, salt=_PENDING)
        return redirect("choose-merge")
    sign_in(request, player)
    return redirect(onward)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def choose(request: HttpRequest) -> HttpResponse:
    """Ask whether the guest's games join the account, and then finish signing in."""
    guest, pending = current_player(request), _pending(request)
    if guest is None or pending is None:
        return redirect("account")
    player, onward = pending
    if (games := request.POST.get("games")) in ("bring", "leave"):
        sign_in(request, player, with_guest=games == "bring")
        return redirect(onward)
    if request.method == "POST":
        # The next person at this browser must not get in without the password.
        del request.session[_PENDING]
        return redirect("account")
    days = lifecycle.days_lost_by_merging(guest, into=player)
    context = {"player": player, "days": days, "games": guest.games.count()}
    return render(request, "fricelle/accounts/choose_merge.html", context)


def _pending(request: HttpRequest) -> tuple[Player, str] | None:
    try:
        player_id, auth_hash, onward = signing.loads(
            request.session.get(_PENDING, ""), salt=_PENDING, max_age=_TIME_TO_CHOOSE_S
        )
    except signing.BadSignature:
        return None
    player = Player.objects.filter(pk=player_id, is_active=True).first()
    return (player, onward) if player and player.get_session_auth_hash() == auth_hash else None
