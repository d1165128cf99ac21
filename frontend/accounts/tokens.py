"""Making and revoking the tokens that a player's programs use."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from frontend.accounts.access import PlayerRequest, for_players
from frontend.accounts.forms import TokenForm
from server.accounts.ids import is_id
from server.accounts.models import Token


@never_cache
@for_players
def tokens(request: PlayerRequest) -> HttpResponse:
    player, secret = request.user, None
    form = TokenForm(player, data=request.POST or None)
    if form.is_valid():
        secret = Token.objects.issue(player, form.cleaned_data["name"])
        form = TokenForm(player)
    context = {"form": form, "secret": secret, "tokens": player.tokens.order_by("-created_at")}
    return render(request, "fricelle/accounts/tokens.html", context)


@require_POST
@for_players
def revoke(request: PlayerRequest, token_id: str) -> HttpResponse:
    if is_id(token_id) and request.user.tokens.filter(pk=token_id).delete()[0]:
        messages.success(request, _("The token is revoked."))
    return redirect("tokens")
