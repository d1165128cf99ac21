"""The page that lists what there is to watch."""

from collections.abc import Mapping
from typing import Any, NamedTuple, TypeVar

from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from frontend.forms import ReplaySearchForm
from games.models import Game, Race
from leaderboard import replays
from leaderboard.race_summaries import RaceSummary, most_exciting, summarise
from server.accounts.models import Player

_Row = TypeVar("_Row", bound=Model)

PAGE_SIZE = 30
RACES_A_PAGE = 12
RACES_IN_OVERVIEW = 6
GAMES_IN_OVERVIEW = 10
FEATURED = 3
FEATURED_AMONG_LATEST = 24
# With no filter, games played alone are looked for among so many of the site's latest. The filters
# lead to older ones.
GAMES_SEARCHED_FOR_OVERVIEW = 300
GAMES_SEARCHED = 6000


class Search(NamedTuple):
    viewer_id: str | None
    filters: Mapping[str, Any]
    page: int

    @property
    def is_filtered(self) -> bool:
        return any(self.filters.values())


@require_safe
@never_cache
def browse(request: HttpRequest) -> HttpResponse:
    form = ReplaySearchForm(request.GET)
    context: dict[str, Any] = {"form": form}
    if form.is_valid():
        filters = dict(form.cleaned_data)
        order, show = filters.pop("order"), filters.pop("show")
        search = Search(request.user.pk, filters, _page_number(request.GET.get("page", "")))
        # The overview has only one page.
        tab = "best" if order == "best" else show or ("all" if search.page == 1 else "games")
        context |= _TABS[tab](search)
        context |= {"tab": tab, "is_filtered": search.is_filtered, "previous_page": search.page - 1}
    return render(request, "fricelle/replay/browse.html", context)


def _overview(search: Search) -> dict[str, Any]:
    races = replays.search_races(search.viewer_id, **search.filters)
    most = RACES_IN_OVERVIEW if search.is_filtered else FEATURED_AMONG_LATEST
    summaries = _summarise([*races[:most]], search)
    featured = [] if search.is_filtered else most_exciting(summaries, FEATURED)
    return {
        "featured": featured,
        "races": [each for each in summaries if each not in featured][:RACES_IN_OVERVIEW],
        "games": [*_played_alone(search, GAMES_SEARCHED_FOR_OVERVIEW)[:GAMES_IN_OVERVIEW]],
    }


def _races(search: Search) -> dict[str, Any]:
    found = replays.search_races(search.viewer_id, **search.filters)
    races, next_page = _one_page(found, search.page, RACES_A_PAGE)
    return {"races": _summarise(races, search), "next_page": next_page}


def _games(search: Search) -> dict[str, Any]:
    games, next_page = _one_page(_played_alone(search, GAMES_SEARCHED), search.page, PAGE_SIZE)
    return {"games": games, "next_page": next_page}


def _fastest(search: Search) -> dict[str, Any]:
    found = replays.search(search.viewer_id, "best", **search.filters)
    games, next_page = _one_page(found, search.page, PAGE_SIZE)
    return {"games": games, "next_page": next_page}


_TABS = {"all": _overview, "races": _races, "games": _games, "best": _fastest}


def _played_alone(search: Search, among_latest: int) -> QuerySet[Game]:
    games = replays.search(search.viewer_id, **search.filters)
    return replays.played_alone(games, None if search.is_filtered else among_latest)


def _summarise(races: list[Race], search: Search) -> list[RaceSummary]:
    """Sum up the races so that they show whoever was searched for, or else the viewer."""
    if not search.filters["player"]:
        return summarise(races, {search.viewer_id})
    found = Player.objects.called(search.filters["player"]).filter(games__race__in=races)
    return summarise(races, set(found.values_list("pk", flat=True)))


def _one_page(rows: QuerySet[_Row], number: int, size: int) -> tuple[list[_Row], int | None]:
    """Return a page, and the number of the next if there is one, without counting all the rows."""
    found = [*rows[(number - 1) * size : number * size + 1]]
    return found[:size], number + 1 if len(found) > size else None


def _page_number(text: str) -> int:
    return max(1, int(text)) if text.isascii() and text.isdigit() and len(text) < 5 else 1
