"""A series' own page: the podium, and the points of every round."""

from itertools import groupby
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from frontend.views.races import TURNED_AWAY
from games.problems import ProblemError
from games.race.presentation import present_standings
from games.race.series import is_decided
from games.race.shapes import SeriesStandingData
from games.race.visibility import may_follow
from games.rooms import actions
from games.rooms.queries import find_race
from games.rooms.viewing import require_onlooker
from games.series import finished_rounds, latest_round, voided_rounds
from server.accounts.visits import ensure_player

STEPS = 3
NAMES_ON_A_STEP = 3


class PodiumStep(NamedTuple):
    rank: int
    named: list[SeriesStandingData]
    unnamed: int


@require_safe
@never_cache
def podium(request: HttpRequest, code: str) -> HttpResponse:
    viewer_id = request.user.pk
    race = latest_round(find_race(code), viewer_id)
    require_onlooker(race, viewer_id)
    if not race.is_series:
        return redirect("room", race.code)
    standings = present_standings(race)
    context = {
        "race": race,
        "is_over": is_decided(race),
        "standings": standings,
        "voided": voided_rounds(race),
        "steps": _steps(standings),
        "rounds": finished_rounds(race),
        "is_welcome": may_follow(race, viewer_id) and not race.is_barred(viewer_id),
        "has_seat": race.has_part(viewer_id),
    }
    return render(request, "fricelle/series/podium.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def renew(request: HttpRequest, code: str) -> HttpResponse:
    """Join the room's next series. If that has begun or filled up, its page says so."""
    if request.method != "POST":
        return redirect("series", code)
    last = latest_round(find_race(code), request.user.pk)
    try:
        return redirect("room", actions.rematch(last.code, ensure_player(request)).code)
    except ProblemError as refusal:
        if refusal.problem not in TURNED_AWAY:
            raise
    return redirect("room", last.code)


def _steps(standings: list[SeriesStandingData]) -> list[PodiumStep]:
    steps = []
    for rank, rows in groupby(standings, key=lambda row: row.rank):
        level = list(rows)
        if rank <= STEPS:
            steps.append(PodiumStep(rank, level[:NAMES_ON_A_STEP], len(level[NAMES_ON_A_STEP:])))
    return steps
