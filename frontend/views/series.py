"""A series' own page: the podium, and the points of every round."""

from itertools import groupby
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games.problems import Problem, ProblemError
from games.race.rounds import Tally
from games.race.series import is_decided, standings_of
from games.race.state import RaceState, RaceStatus
from games.rooms import rematches
from games.rooms.queries import find_race
from games.series.queries import latest_round, played_rounds
from server.accounts.visits import ensure_player

STEPS = 3
NAMES_ON_A_STEP = 3


class PodiumStep(NamedTuple):
    rank: int
    named: list[Tally]
    unnamed: int


@require_safe
@never_cache
def podium(request: HttpRequest, code: str) -> HttpResponse:
    race = latest_round(find_race(code))
    if not race.is_series:
        return redirect("room", race.code)
    standings = standings_of(race)
    context = {
        "race": race,
        "is_over": is_decided(race),
        "standings": standings,
        "steps": _steps(standings),
        "rounds": _finished_rounds(race),
        "may_renew": race.seat_of(request.user.pk) and request.user.pk not in race.door.barred,
    }
    return render(request, "fricelle/series/podium.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def renew(request: HttpRequest, code: str) -> HttpResponse:
    """Everyone who asks meets in the same lobby. One that has begun or filled up says so."""
    if request.method != "POST":
        return redirect("series", code)
    last = latest_round(find_race(code))
    try:
        return redirect("room", rematches.rematch(last.code, ensure_player(request)).code)
    except ProblemError as refusal:
        if refusal.problem not in (Problem.RACE_STARTED, Problem.RACE_FULL):
            raise
    return redirect("room", find_race(last.code).next)


def _steps(standings: list[tuple[int, Tally]]) -> list[PodiumStep]:
    steps = []
    for rank, rows in groupby(standings, key=lambda row: row[0]):
        level = [tally for _, tally in rows]
        if rank <= STEPS:
            steps.append(PodiumStep(rank, level[:NAMES_ON_A_STEP], len(level[NAMES_ON_A_STEP:])))
    return steps


def _finished_rounds(latest: RaceState) -> list[tuple[int, str]]:
    """Numbers and codes. The latest may have finished too recently for the archive to know."""
    earlier = played_rounds(latest).filter(round_number__lt=latest.round.number)
    rounds = list(earlier.values_list("round_number", "code"))
    if latest.status is RaceStatus.FINISHED:
        rounds.append((latest.round.number, latest.code))
    return rounds
