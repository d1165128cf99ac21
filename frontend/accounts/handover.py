"""Continuing in another browser, by a link that works once."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from frontend.accounts.access import PlayerRequest, for_players
from frontend.accounts.forms import HandoverLinkForm
from frontend.accounts.merging import sign_in_or_ask
from frontend.presses import press_key
from frontend.views.errors import error_page
from games.links import is_unshareable, shareable_url
from server.accounts.models import Handover
from server.accounts.visits import browser_secret

# In the session, so that a reload shows the same link and does not end it with a new one.
_OFFERED = "handover"


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@for_players
def offer(request: PlayerRequest) -> HttpResponse:
    """Show the player's handover link. A POST makes a new one."""
    if request.method == "POST":
        request.session[_OFFERED] = Handover.objects.issue(request.user, press_key(request))
        return redirect("offer-handover")
    secret = request.session.get(_OFFERED, "")
    if Handover.objects.owner(secret) != request.user:
        return redirect("account")
    link = shareable_url(request, reverse("take-over", args=[secret]))
    context = {"link": link, "is_unshareable": is_unshareable(request)}
    return render(request, "fricelle/accounts/handover.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def paste_link(request: HttpRequest) -> HttpResponse:
    """Take a pasted handover link, since an app on a phone's home screen cannot open one."""
    form = HandoverLinkForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        return redirect("take-over", form.cleaned_data["link"])
    return render(request, "fricelle/accounts/paste_link.html", {"form": form})


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def take_over(request: HttpRequest, secret: str) -> HttpResponse:
    """Sign this browser in as the link's player.

    A GET only asks for confirmation, since chat apps fetch a link to preview it.
    """
    is_confirmed = request.method == "POST"
    player = Handover.objects.owner(secret)
    if player and player.pk == request.user.pk:
        return redirect("account")
    if is_confirmed:
        player = Handover.objects.redeem(secret, browser_secret(request))
    if player is None:
        message = _("This link is used or too old. Get a new one from where it came.")
        return error_page(request, message, HTTPStatus.NOT_FOUND)
    if not is_confirmed:
        return render(request, "fricelle/accounts/take_over.html", {"player": player})
    return sign_in_or_ask(request, player, reverse("account"))
