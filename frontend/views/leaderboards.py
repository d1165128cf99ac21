from collections.abc import Callable
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from frontend.accounts.access import PlayerRequest, for_players
from frontend.forms import DealForm
from games.deals import days
from games.deals.sealed import secret_days_for
from games.freecell.rules import Variant
from games.freecell.winnable import is_known_lost
from games.limits import CHANGES
from games.models import VARIANT_NAMES
from games.race.calendar import ONE_DAY
from leaderboard import boards, lookup, recent
from leaderboard.boards import Leaderboard, Measure
from leaderboard.friends import drop, friends_of, restore
from leaderboard.lookup import Listing
from leaderboard.orders import PlayerIds
from leaderboard.race_summaries import summarise
from leaderboard.ranking import Ranking, Row
from server.accounts.ids import is_id
from server.accounts.models import Player

TOP = 5
FRIENDS_A_PAGE = 50


@require_safe
def browse(request: HttpRequest) -> HttpResponse:
    form = DealForm(request.GET if "number" in request.GET else None)
    if form.is_valid():
        return redirect("deal-board", form.cleaned_data["variant"], form.cleaned_data["number"])
    today, viewer_id = days.today(), request.user.pk
    given = {name: value for name in ("friends", "club") if (value := request.GET.get(name))}
    filters = lookup.FilterSerializer.read(given)
    among = lookup.players_asked_for(filters, viewer_id)
    context = {
        "form": form,
        "today": today,
        "filters": filters,
        "daily": _top(boards.of_day(today), viewer_id, among),
        "streaks": _top(boards.of_streaks(today), viewer_id, among),
        "rated": _top(boards.of_ratings(Variant.FREECELL), viewer_id, among),
        "pace": _top(boards.of_form(Variant.FREECELL), viewer_id, among),
        "races": summarise([*recent.races()], {viewer_id}),
        "wins": recent.wins(),
        "popular": recent.most_played(),
    }
    return render(request, "fricelle/boards/browse.html", context)


@require_safe
def deal_board(request: HttpRequest, **path: str) -> HttpResponse:
    listing = lookup.deal(request.GET, request.user.pk, **path)
    variant, number = listing.filters["variant"], listing.filters["number"]
    if (day := listing.secret_day) and day not in secret_days_for(request.user.pk):
        # To everyone else it must look like any deal that nobody has won.
        return redirect("daily-board", day.isoformat())
    own = listing.page.row_of(request.user.pk)
    context = {
        "own_best": own and own.standing.game_id,
        "is_unwinnable": is_known_lost(variant, number),
        "races": summarise([*recent.races(variant=variant, deal=number)], {request.user.pk}),
    }
    return _render(request, "deal", listing, context)


@require_safe
def player_board(request: HttpRequest, find: Callable[..., Listing], **path: str) -> HttpResponse:
    listing = find(request.GET, request.user.pk, **path)
    context = {"today": days.today(), "variants": VARIANT_NAMES}
    # Quick match plays only FreeCell, so it can fill no other variant's board.
    context["is_quick_match_rated"] = listing.filters.get("variant") == Variant.FREECELL
    if day := listing.filters.get("day"):
        context["earlier_month"] = day.replace(day=1) - ONE_DAY
        context["later_month"] = (day.replace(day=1) + 31 * ONE_DAY).replace(day=1)
    return _render(request, "players", listing, context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@for_players
def friends(request: PlayerRequest) -> HttpResponse:
    """List who is on the player's boards of friends, and let the player drop or restore any."""
    player = request.user
    if request.method == "POST":
        CHANGES.require(player.pk)
        for name, change in ("drop", drop), ("restore", restore):
            if is_id(other_id := request.POST.get(name, "")):
                change(player, other_id)
        return redirect(request.get_full_path())
    dropped = set(Player.objects.filter(dropped_by__player=player).values_list("pk", flat=True))
    known = Player.objects.filter(pk__in=friends_of(player.pk) | dropped, is_active=True)
    people = Paginator(known.exclude(pk=player.pk).order_by("name", "pk"), FRIENDS_A_PAGE)
    context = {"people": people.get_page(request.GET.get("page")), "dropped": dropped}
    return render(request, "fricelle/boards/friends.html", context)


def _top(
    board: Leaderboard, viewer_id: str | None, among: PlayerIds | None
) -> dict[str, list[Row]]:
    """Return a board's first rows, and the viewer's own if it is further down."""
    page = Ranking(board, among=among).page(size=TOP, viewer_id=viewer_id)
    own = [row for row in page.beyond(viewer_id) if row.standing.player_id == viewer_id]
    return {"rows": page.rows, "around_you": own}


def _render(
    request: HttpRequest, template: str, listing: Listing, context: dict[str, Any]
) -> HttpResponse:
    context |= listing._asdict() | {
        "measure": Measure.DAILY if listing.board.is_of_a_day else listing.board.measure,
        "around_you": listing.page.beyond(request.user.pk),
    }
    return render(request, f"fricelle/boards/{template}.html", context)
