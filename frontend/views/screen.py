from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from frontend.snapshots import opening_snapshot
from games.links import shareable_url
from games.race.state import RaceStatus
from games.rooms.queries import find_race
from games.series.evening import latest_race


@require_safe
@never_cache
def screen(request: HttpRequest, code: str) -> HttpResponse:
    """The same for every visitor, since the whole room can see it."""
    race = find_race(code)
    if race.status is RaceStatus.FINISHED:
        race = latest_race(race)
    link = shareable_url(request, reverse("room", args=[race.series_code]))
    context = {
        "race": opening_snapshot(race, viewer_id=None)["race"],
        "code": race.series_code,
        "link": link,
        "short_link": link.partition("://")[2],
    }
    return render(request, "fricelle/screen.html", context)
