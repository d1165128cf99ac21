"""The map of numbered deals."""

from http import HTTPStatus

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from frontend.forms import DealForm, MapForm, first_error
from frontend.map_drawing import MapDrawing
from games.freecell.deals import FIRST_DEAL, LAST_DEAL
from games.freecell.rules import Variant
from games.limits import CHANGES
from leaderboard import deal_map
from leaderboard.profiles import find_profile
from server.accounts.models import Player
from server.accounts.visits import current_player, ensure_player


@require_safe
@never_cache
def own_map(request: HttpRequest) -> HttpResponse:
    return _page(request, owner=None)


@require_safe
@never_cache
def players_map(request: HttpRequest, player_id: str) -> HttpResponse:
    player = find_profile(player_id, current_player(request))
    return _page(request, owner=None if player == request.user else player)


@require_POST
def choose_start(request: HttpRequest) -> HttpResponse:
    form = DealForm(request.POST)
    if form.is_valid():
        player, number = ensure_player(request), form.cleaned_data["number"]
        CHANGES.require(player.pk)
        deal_map.set_start(player, form.cleaned_data["variant"], number)
        messages.success(request, _("You now start at #%(number)s.") % {"number": number})
    else:
        messages.error(request, first_error(form))
    variant = form.cleaned_data.get("variant", Variant.FREECELL)
    return redirect(reverse("deal-map", query={"variant": variant}))


def _page(request: HttpRequest, owner: Player | None) -> HttpResponse:
    """Show the `owner`'s map, or the viewer's own with the way to go on."""
    form, viewer_id = MapForm(request.GET), request.user.pk
    asked = form.cleaned_data if form.is_valid() else {}
    variant = asked.get("variant", Variant.FREECELL)
    start = FIRST_DEAL if owner else deal_map.start_of(viewer_id, variant)
    first = asked.get("from") or _first_of_map_with(asked.get("to") or asked.get("at") or start)
    numbers = deal_map.range_between(first, asked.get("to"))
    if numbers is None:
        form.add_error("to", deal_map.RANGE_RULE)
        numbers = range(FIRST_DEAL, deal_map.MOST_DEALS + 1)
    found = deal_map.map_of(owner.pk if owner else viewer_id, variant, numbers, viewer_id)
    gap = found.first_gap(start)
    context = {
        "owner": owner,
        "form": form,
        "map": found,
        "first": numbers[0],
        "last": numbers[-1],
        "start": start,
        "gap": gap,
        "following": numbers.stop if numbers.stop <= LAST_DEAL else None,
        "drawing": MapDrawing(found, start, gap, asked.get("at"), request.path),
    }
    status = HTTPStatus.BAD_REQUEST if form.errors else HTTPStatus.OK
    return render(request, "fricelle/deal_map.html", context, status=status)


def _first_of_map_with(number: int) -> int:
    return number - (number - FIRST_DEAL) % deal_map.MOST_DEALS
