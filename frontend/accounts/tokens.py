"""Making and revoking the tokens that a player's programs use."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from frontend.accounts.access import PlayerRequest, for_players
from frontend.accounts.forms import TokenForm
from frontend.presses import press_key
from server.accounts.ids import is_id
from server.accounts.models import Token

# In the session across one redirect, so that reloading the page makes no second token.
_NEW_SECRET = "new_token"


@never_cache
@for_players
def tokens(request: PlayerRequest) -> HttpResponse:
    player = request.user
    form = TokenForm(player, data=request.POST or None)
    if form.is_valid():
        name = form.cleaned_data["name"]
        request.session[_NEW_SECRET] = Token.objects.issue(player, name, press_key(request))
        return redirect("tokens")
    secret = request.session.pop(_NEW_SECRET, None)
    context = {"form": form, "secret": secret, "tokens": player.tokens.order_by("-created_at")}
    return render(request, "fricelle/accounts/tokens.html", context)


@require_POST
@for_players
def revoke(request: PlayerRequest, token_id: str) -> HttpResponse:
    if is_id(token_id) and request.user.tokens.filter(pk=token_id).delete()[0]:
        messages.success(request, _("The token is revoked."))
    return redirect("tokens")
