from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_http_methods, require_safe

from frontend.forms import CodeForm, NameForm, OptionsForm
from frontend.presses import press_key
from frontend.snapshots import opening_snapshot
from frontend.views.ghosts import too_late
from frontend.views.players import name_form, named_player
from games.deals.sealed import is_sealed
from games.explanations import explain
from games.ghosts.queries import is_second_try, late_games, origin_of
from games.links import is_unshareable, shareable_url
from games.models import Challenge
from games.problems import Problem, ProblemError
from games.race import hosting
from games.race.options import Options
from games.race.rounds import Person
from games.race.seats import Seat
from games.race.series import goes_on, is_decided
from games.race.state import Kind, RaceState, RaceStatus
from games.race_keys import create_once
from games.rooms import actions
from games.rooms.queries import find_race, seats_before
from games.series import actions as series
from games.series.queries import latest_round
from games.store.player_races import unfinished_races

# The room's own page explains each of these, and says what can be done instead.
TURNED_AWAY = (Problem.RACE_STARTED, Problem.RACE_FULL, Problem.ROOM_LOCKED, Problem.BARRED)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def race_friends(request: HttpRequest) -> HttpResponse:
    form = name_form(request)
    if form.is_valid():
        host = named_player(request, form)
        race = create_once(
            host, press_key(request), Kind.FRIENDS, lambda: actions.create_race(host, Options())
        )
        return redirect("room", race.code)
    return _race_friends_page(request, form, CodeForm())


@require_safe
@never_cache
def find(request: HttpRequest) -> HttpResponse:
    form = CodeForm(request.GET)
    if form.is_valid():
        return redirect("room", form.cleaned_data["code"].code)
    return _race_friends_page(request, name_form(request), form, HTTPStatus.NOT_FOUND)


@require_safe
@never_cache
@ensure_csrf_cookie
def room(request: HttpRequest, code: str) -> HttpResponse:
    form = CodeForm({"code": code})
    if not form.is_valid():
        return _race_friends_page(request, name_form(request), form, HTTPStatus.NOT_FOUND)
    race: RaceState = form.cleaned_data["code"]
    has_place = race.seat_of(request.user.pk) or race.is_awaiting(request.user.pk)
    is_newcomer = not has_place and "watch" not in request.GET
    # Nothing is left to say who had a seat in it. A series can still be joined for its next round.
    if race.is_cut_short and is_newcomer and (not race.is_series or "unseated" in request.GET):
        raise ProblemError(Problem.RACE_LOST)
    if race.is_series:
        latest = latest_round(race)
        if is_decided(latest) and (latest.code != race.code or is_newcomer):
            return redirect("series", race.series_code)
        if latest.code != race.code:
            return redirect(reverse("room", args=[latest.code], query=request.GET))
        if _has_lapsed(race):
            return _invitation(request, race, name_form(request))
    if is_newcomer:
        if race.status is RaceStatus.LOBBY or race.is_series:
            return _invitation(request, race, name_form(request))
        if _offers_ghosts(race, request.user.pk):
            return too_late(request, race)
    return _room_page(request, race)


@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest, code: str) -> HttpResponse:
    if request.method != "POST":
        return redirect("room", code)
    race, form = latest_round(find_race(code)), name_form(request)
    if not form.is_valid():
        return _invitation(request, race, form)
    try:
        race = series.join(race.code, named_player(request, form))
    except ProblemError as refusal:
        if refusal.problem not in TURNED_AWAY:
            raise
    return redirect("room", race.code)


def _room_page(request: HttpRequest, race: RaceState) -> HttpResponse:
    context = {
        **_invitation_context(request, race),
        "snapshot": opening_snapshot(race, request.user.pk),
        "is_unshareable": is_unshareable(request),
        "name_form": name_form(request),
        "options_form": OptionsForm(race),
        "origin": origin_of(race)
        if race.kind is Kind.GHOST and request.user.pk == race.host
        else None,
        "is_second_try": is_second_try(race),
        "awaited": _awaited(race),
    }
    return render(request, "fricelle/room.html", context)


def _awaited(race: RaceState) -> list[Seat]:
    is_first_lobby = race.status is RaceStatus.LOBBY and race.round.number == 1
    seats = seats_before(race) if is_first_lobby else ()
    return [seat for seat in seats if not seat.is_bot and seat.player_id not in race.door.barred]


def _has_lapsed(latest: RaceState) -> bool:
    """Whether the break after a series' latest round has expired. Joining opens a new one."""
    return latest.next is not None and goes_on(latest)


def _obstacle(race: RaceState, viewer_id: str | None) -> str:
    """Why the visitor would be turned away, found by trying it on a copy."""
    admit = hosting.admit_to_series if race.is_series else hosting.admit
    try:
        admit(race, Person(viewer_id or "", ""))
    except ProblemError as refusal:
        return explain(refusal)["message"]
    return ""


def _offers_ghosts(race: RaceState, viewer_id: str | None) -> bool:
    if race.kind is not Kind.FRIENDS or is_sealed(race):
        return False
    has_moves = any(progress.moves for progress in race.progress.values())
    has_played = any(game.player_id == viewer_id for game in late_games(race.code))
    return not has_played and (has_moves or race.status is not RaceStatus.FINISHED)


def _race_friends_page(
    request: HttpRequest, names: NameForm, codes: CodeForm, status: int = HTTPStatus.OK
) -> HttpResponse:
    races = unfinished_races(request.user.pk, Kind.FRIENDS) if request.user.pk else []
    context = {"name_form": names, "code_form": codes, "open_races": races[:5]}
    if request.user.pk:
        own = Challenge.objects.filter(game__player=request.user.pk).select_related("game")
        context["challenges"] = own.order_by("-game__ended_at")[:5]
    return render(request, "fricelle/race_friends.html", context, status=status)


def _invitation(request: HttpRequest, race: RaceState, form: NameForm) -> HttpResponse:
    context = {
        **_invitation_context(request, race),
        "name_form": form,
        "obstacle": _obstacle(race, request.user.pk),
        "has_lapsed": _has_lapsed(race),
        "was_unseated": "unseated" in request.GET,
    }
    return render(request, "fricelle/invitation.html", context)


def _invitation_context(request: HttpRequest, race: RaceState) -> dict[str, object]:
    link = shareable_url(request, reverse("room", args=[race.series_code]))
    return {"race": race, "host": race.seat_of(race.host), "link": link}
