"""Continuing in another browser, by a link that works once."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from frontend.accounts.access import PlayerRequest, for_players
from frontend.views.errors import error_page
from games.links import is_unshareable, shareable_url
from server.accounts.models import Handover
from server.accounts.visits import sign_in


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@for_players
def offer(request: PlayerRequest) -> HttpResponse:
    if request.method != "POST":
        # A restored tab, or a change of language. A new link would end the one that was shown.
        return redirect("account")
    path = reverse("take-over", args=[Handover.objects.issue(request.user)])
    context = {"link": shareable_url(request, path), "is_unshareable": is_unshareable(request)}
    return render(request, "fricelle/accounts/handover.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def take_over(request: HttpRequest, secret: str) -> HttpResponse:
    """A GET only asks, since chat apps fetch a link to preview it."""
    is_confirmed = request.method == "POST"
    player = Handover.objects.owner(secret)
    if player and player.pk == request.user.pk:
        return redirect("account")
    if is_confirmed:
        player = Handover.objects.redeem(secret)
    if player is None:
        message = _("This link is used or too old. Make a new one in the browser it came from.")
        return error_page(request, message, HTTPStatus.NOT_FOUND)
    if not is_confirmed:
        return render(request, "fricelle/accounts/take_over.html", {"player": player})
    sign_in(request, player)
    return redirect("account")
