from calendar import Calendar
from datetime import date, timedelta
from http import HTTPStatus
from statistics import median_low
from typing import Any, NamedTuple

from django.db.models import F
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe
from msgspec import to_builtins

from frontend.forms import first_error
from frontend.views.players import name_form, named_player, require_same_player
from games.clubs.models import Club
from games.clubs.queries import clubs_of, find_invitation, is_member, member_ids
from games.daily import challenge
from games.deals import days, pool
from games.deals.proofs import find_proof
from games.deals.sealed import secret_days_for
from games.freecell.rules import Rules
from games.models import DIFFICULTY_NAMES, Daily, DailyAttempt, Game
from games.problems import ProblemError
from games.race.calendar import ONE_DAY
from games.race.kinds import Kind
from games.race.state import RaceState, RaceStatus
from games.rooms.viewing import snapshot_data
from games.solver.difficulty import Difficulty
from games.store.player_races import unfinished_races
from leaderboard import boards, dailies, lookup
from leaderboard.friends import friends_of
from leaderboard.leagues.tables import measure_of
from leaderboard.ranking import Page, Ranking
from server.accounts.names import is_reserved
from server.accounts.visits import current_player, ensure_player

TOP = 10
CLUBS_SHOWN = 3
# The calendar leads back so far, or to the first daily. Any earlier day can be typed.
CALENDAR_REACH = 365 * ONE_DAY


class CalendarDay(NamedTuple):
    day: date
    is_open: bool
    is_won: bool


@require_safe
@never_cache
@ensure_csrf_cookie
def daily(request: HttpRequest, day: str = "") -> HttpResponse:
    now, viewer_id = days.now(), request.user.pk
    today = days.day_of(now)
    shown = lookup.read_day(day) if day else today
    # First, so that a game which is shown is also in the streak and the standings.
    context = _own_attempt(viewer_id, shown, today)
    won = dailies.days_won(viewer_id)
    context |= {
        "day": shown,
        "is_today": shown == today,
        **_difficulty(shown, today),
        "ends_at": days.end_of(today),
        "ends_in_ms": (days.end_of(today) - now) // timedelta(milliseconds=1),
        "streaks": dailies.streaks_of(won, today),
        "shared": dailies.find_shared_win(request.GET.get("by", "")),
        "inviting_club": _inviting_club(request),
        **_standings(viewer_id, shown),
        **_calendar(won, shown, today),
    }
    player = current_player(request)
    if "opening" in context and (player is None or is_reserved(player.name)):
        # Whoever has no name of their own yet is asked for the one that the board will show.
        context["name_form"] = form = name_form(request)
        form.fields["name"].widget.attrs["placeholder"] = _("Optional")
    if shown < today:
        context["was_opened"] = was_opened = Daily.objects.filter(day=shown).exists()
        context["is_secret"] = is_secret = was_opened and shown in secret_days_for(viewer_id)
        context["past_deal"] = None if is_secret else challenge.deal_of_past(shown)
    elif _has_open_attempt(viewer_id, today - ONE_DAY):
        context["open_yesterday"] = today - ONE_DAY

    response = render(request, "fricelle/daily/page.html", context)
    if context.get("is_being_counted"):
        response["Refresh"] = "1"
    return response


@require_POST
def start(request: HttpRequest) -> JsonResponse:
    require_same_player(request)
    form = name_form(request)
    if not form.is_valid():
        body = {"code": "invalid", "message": first_error(form)}
        return JsonResponse(body, status=HTTPStatus.BAD_REQUEST)
    player = named_player(request, form)
    return JsonResponse(to_builtins(snapshot_data(challenge.attempt(player), player.pk)))


@require_POST
def practise(request: HttpRequest) -> HttpResponse:
    race = challenge.practise(ensure_player(request))
    return redirect(reverse("home", query={"game": race.seats[0].game_id}))


def _own_attempt(viewer_id: str | None, day: date, today: date) -> dict[str, Any]:
    if viewer_id and (game := _counted_game(viewer_id, day)):
        return {"game": game, "is_too_late": game.ended_at >= days.unsealed_at(day)}
    attempt = challenge.find_attempt(viewer_id, day)
    if attempt is None:
        return {"opening": {"snapshot": None}} if day == today else {}
    if _is_open(attempt):
        return {"opening": {"snapshot": to_builtins(snapshot_data(attempt, viewer_id))}}
    return {"is_being_counted": True}


def _counted_game(player_id: str, day: date) -> Game | None:
    """The game of the player's counted attempt, once it has been archived."""
    race = DailyAttempt.objects.filter(daily=day, player=player_id).values("race")
    games = Game.objects.filter(race__in=race, history__isnull=False)
    return games.annotate(par=F("race__par")).defer("board", "history").first()


def _has_open_attempt(player_id: str | None, day: date) -> bool:
    # Asking Redis first spares reading an ended attempt back from the archive.
    is_playing = player_id is not None and bool(unfinished_races(player_id, Kind.DAILY))
    return is_playing and _is_open(challenge.find_attempt(player_id, day))


def _difficulty(day: date, today: date) -> dict[str, Any]:
    """The day's difficulty, or until someone starts and so draws the deal, the weekday's aim."""
    if drawn := Daily.objects.filter(day=day).first():
        proof = find_proof(drawn.deal, Rules())
        return {"difficulty": DIFFICULTY_NAMES[proof.difficulty]} if proof else {}
    aim = Difficulty.of_band(median_low(pool.bands_of(day)))
    return {"expected_difficulty": DIFFICULTY_NAMES[aim]} if day == today else {}


def _is_open(attempt: RaceState | None) -> bool:
    return attempt is not None and attempt.status is not RaceStatus.FINISHED


def _standings(viewer_id: str | None, day: date) -> dict[str, Any]:
    board = boards.of_day(day)
    ranking = Ranking(board)
    everyone = ranking.page(size=TOP, viewer_id=viewer_id)
    friends = Ranking(board, among=friends_of(viewer_id)).page(size=TOP, viewer_id=viewer_id)
    own = everyone.row_of(viewer_id)
    clubs = [*clubs_of(viewer_id)]
    in_clubs = [(club, _among_members(club, day, viewer_id)) for club in clubs[:CLUBS_SHOWN]]
    # A list of oneself alone, or of those who are listed above it, says nothing.
    listed = {viewer_id, *(row.standing.player_id for _, page in in_clubs for row in page.rows)}
    has_friends = any(row.standing.player_id not in listed for row in friends.rows)
    return {
        "clubs": clubs,
        "in_clubs": [
            (club, page.rows, page.beyond(viewer_id)) for club, page in in_clubs if page.rows
        ],
        "top": everyone.rows,
        "around_you": everyone.beyond(viewer_id),
        "placing": own and dailies.placing_of(own, ranking),
        "friends": friends.rows if has_friends else [],
        "around_you_among_friends": friends.beyond(viewer_id),
        "among_friends": friends.row_of(viewer_id),
    }


def _among_members(club: Club, day: date, viewer_id: str | None) -> Page:
    board = boards.of_day(day, measure_of(club))
    return Ranking(board, among=member_ids(club.pk)).page(size=TOP, viewer_id=viewer_id)


def _inviting_club(request: HttpRequest) -> Club | None:
    """The club that a shared result invites to, unless the invitation is dead or is not needed."""
    try:
        club = find_invitation(request.GET.get("invite", ""))
    except ProblemError:
        return None
    return None if is_member(club.pk, request.user.pk) else club


def _calendar(won: set[date], shown: date, today: date) -> dict[str, Any]:
    weeks = Calendar().monthdatescalendar(shown.year, shown.month)
    month = [day for week in weeks for day in week if day.month == shown.month]
    first_drawn = Daily.objects.order_by("day").values_list("day", flat=True).first() or today
    return {
        "weekdays": weeks[0],
        "weeks": [
            [CalendarDay(d, d <= today, d in won) if d in month else None for d in week]
            for week in weeks
        ],
        "earlier": month[0] - ONE_DAY
        if min(first_drawn, today - CALENDAR_REACH) < month[0]
        else None,
        "later": month[-1] + ONE_DAY if month[-1] < today else None,
        "has_won": shown in won,
    }
