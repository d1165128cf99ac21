from calendar import Calendar
from datetime import date, timedelta
from statistics import median_low
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from frontend.snapshots import opening_snapshot
from games.daily import challenge, days
from games.freecell.rules import Rules
from games.links import shareable_url
from games.live.race import Race, RaceStatus
from games.models import DIFFICULTY_NAMES, Daily, Game
from games.proven import pool
from games.proven.proofs import find_proof
from games.solver.difficulty import Difficulty
from leaderboard import boards, dailies, lookup
from leaderboard.ranking import Ranking, beyond
from leaderboard.rivals import friends_of
from server.accounts.visits import ensure_player

TOP = 10


class CalendarDay(NamedTuple):
    day: date
    is_open: bool
    is_won: bool


@require_safe
@never_cache
@ensure_csrf_cookie
def daily(request: HttpRequest, day: str = "") -> HttpResponse:
    now, viewer_id = days.now(), request.user.pk
    today = now.date()
    shown = lookup.read_day(day) if day else today
    context = {
        # First, so that a game which is shown is also in the streak and the standings.
        **_own_attempt(viewer_id, shown, today),
        "day": shown,
        "is_today": shown == today,
        **_difficulty(shown, today),
        "ends_at": days.end_of(today),
        "ends_in_ms": (days.end_of(today) - now) // timedelta(milliseconds=1),
        "streaks": dailies.streaks_of(viewer_id, today),
        "link": shareable_url(request, reverse("daily")),
        **_standings(viewer_id, shown),
        **_calendar(viewer_id, shown, today),
    }
    if shown < today:
        context["past"] = Daily.objects.filter(day=shown).first()
    elif _is_open(challenge.find_attempt(viewer_id, today - days.ONE_DAY)):
        context["open_yesterday"] = today - days.ONE_DAY

    response = render(request, "fricelle/daily/page.html", context)
    if context.get("is_being_counted"):
        response["Refresh"] = "1"
    return response


@require_POST
def start(request: HttpRequest) -> JsonResponse:
    player = ensure_player(request)
    return JsonResponse(opening_snapshot(challenge.attempt(player), player.pk))


@require_POST
def practise(request: HttpRequest) -> HttpResponse:
    challenge.practise(ensure_player(request))
    return redirect("home")


def _own_attempt(viewer_id: str | None, day: date, today: date) -> dict[str, Any]:
    attempt = challenge.find_attempt(viewer_id, day)
    if attempt is None:
        return {"opening": {"snapshot": None}} if day == today else {}
    if _is_open(attempt):
        return {"opening": {"snapshot": opening_snapshot(attempt, viewer_id)}}
    game = Game.objects.filter(race=attempt.code, history__isnull=False).first()
    return {"game": game} if game else {"is_being_counted": True}


def _difficulty(day: date, today: date) -> dict[str, Any]:
    """Looking draws no deal, so until someone starts there is only the weekday's aim."""
    if drawn := Daily.objects.filter(day=day).first():
        proof = find_proof(drawn.deal, Rules())
        return {"difficulty": DIFFICULTY_NAMES[proof.difficulty]} if proof else {}
    aim = Difficulty.of_band(median_low(pool.bands_of(day)))
    return {"expected_difficulty": DIFFICULTY_NAMES[aim]} if day == today else {}


def _is_open(attempt: Race | None) -> bool:
    return attempt is not None and attempt.status is not RaceStatus.FINISHED


def _standings(viewer_id: str | None, day: date) -> dict[str, Any]:
    everyone = Ranking(boards.of_day(day))
    friends = Ranking(boards.of_day(day), among=friends_of(viewer_id))
    top, top_friends = everyone.page(size=TOP).rows, friends.page(size=TOP).rows
    around, around_friends = everyone.around(viewer_id), friends.around(viewer_id)
    own, own_among_friends = (
        next((row for row in rows if row.standing.player_id == viewer_id), None)
        for rows in (around, around_friends)
    )
    # A list of oneself alone says nothing.
    has_friends = any(row.standing.player_id != viewer_id for row in top_friends)
    return {
        "top": top,
        "around_you": beyond(top, around, viewer_id),
        "placing": own and dailies.placing_of(own, everyone),
        "friends": top_friends if has_friends else [],
        "around_you_among_friends": beyond(top_friends, around_friends, viewer_id),
        "among_friends": own_among_friends,
    }


def _calendar(viewer_id: str | None, shown: date, today: date) -> dict[str, Any]:
    weeks = Calendar().monthdatescalendar(shown.year, shown.month)
    month = [day for week in weeks for day in week if day.month == shown.month]
    drawn = Daily.objects.values_list("day", flat=True)
    open_days = {today, *drawn.filter(day__range=(month[0], month[-1]))}
    won = set(dailies.days_won(viewer_id).filter(day__range=(month[0], month[-1])))
    later = drawn.filter(day__gt=month[-1]).order_by("day").first()
    return {
        "weekdays": weeks[0],
        "weeks": [
            [CalendarDay(d, d in open_days, d in won) if d in month else None for d in week]
            for week in weeks
        ],
        "earlier": drawn.filter(day__lt=month[0]).order_by("day").last(),
        "later": later or (today if today > month[-1] else None),
        "has_won": shown in won,
        "has_past": drawn.filter(day__lt=today).exists(),
    }
