"""A room's pages: making one, finding one, being invited to it, and racing in it."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from msgspec import to_builtins

from frontend.emblem_form import EmblemForm
from frontend.forms import CodeForm, NameForm, OptionsForm
from frontend.languages import with_language
from frontend.presses import press_key
from frontend.race_shapes import DEFAULT_SHAPE, RACE_SHAPES
from frontend.tournament_place import place_in_tournament
from frontend.views.ghosts import too_late
from frontend.views.players import name_form, named_player
from games.archive.reading import shown_person_of
from games.clubs.queries import club_of_room
from games.explanations import explain
from games.ghosts.queries import is_second_try, offers_ghosts, origin_of
from games.links import is_unshareable, shareable_url
from games.models import Challenge
from games.problems import Problem, ProblemError
from games.race.codes import read_code
from games.race.kinds import Kind
from games.race.presentation import present_player
from games.race.seats import Person
from games.race.state import RaceState, RaceStatus
from games.rooms import actions
from games.rooms.arrival import Destination, arrive, has_lapsed, obstacle_to_joining
from games.rooms.creating import create_once
from games.rooms.queries import (
    current_race,
    expected_for_rematch,
    follow_code,
    races_before,
)
from games.rooms.viewing import race_data, require_onlooker, snapshot_data
from games.store.player_races import unfinished_races
from server.accounts.models import Player
from server.accounts.visits import current_player

# The room's own page explains each of these, and says what can be done instead.
TURNED_AWAY = (
    Problem.RACE_STARTED,
    Problem.RACE_FULL,
    Problem.ROOM_LOCKED,
    Problem.BARRED,
    Problem.MEMBERS_ONLY,
)
MOST_LISTED = 5


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def race_friends(request: HttpRequest) -> HttpResponse:
    form = name_form(request)
    if form.is_valid():
        host = named_player(request, form)
        options = RACE_SHAPES[_chosen_shape(request)].options
        race = create_once(
            host, press_key(request), Kind.FRIENDS, lambda: actions.create_race(host, options)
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
    asked, query = form.cleaned_data["code"], request.GET
    race, destination = arrive(
        asked, request.user.pk, to_watch="watch" in query, for_results="results" in query
    )
    require_onlooker(race, request.user.pk)
    if destination is Destination.PODIUM:
        return redirect("series", race.series_code)
    if race.code != read_code(code):
        return redirect(reverse("room", args=[race.code], query=query))
    return _PAGES[destination](request, race)


@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest, code: str) -> HttpResponse:
    if request.method != "POST":
        return redirect("room", code)
    race, form = current_race(follow_code(code), request.user.pk), name_form(request)
    require_onlooker(race, request.user.pk)
    if not form.is_valid():
        return _invitation(request, race)
    try:
        race = actions.join(race.code, named_player(request, form))
    except ProblemError as refusal:
        if refusal.problem not in TURNED_AWAY:
            raise
    return redirect("room", race.code)


@require_POST
def keep_seat(request: HttpRequest, code: str) -> JsonResponse:
    """Answer another page's banner with the room's current race, and keep its reader's seat."""
    if request.user.pk is None:
        raise ProblemError(Problem.NOT_SIGNED_IN)
    race = actions.keep_seat(code, request.user.pk)
    return JsonResponse(to_builtins(race_data(race, request.user.pk)))


def race_page(request: HttpRequest, race: RaceState) -> HttpResponse:
    is_looking_back = race.status is RaceStatus.FINISHED and "results" in request.GET
    context = {
        **_invitation_context(request, race),
        "snapshot": to_builtins(snapshot_data(race, request.user.pk)),
        "is_unshareable": is_unshareable(request),
        "origin": origin_of(race) if request.user.pk == race.host else None,
        "tournament": place_in_tournament(race, request.user.pk),
        "is_second_try": is_second_try(race),
        "results_link": shareable_url(
            request, with_language(reverse("room", args=[race.code]) + "?results")
        ),
        # The page keeps its player's seat, unless they have come back to read a round's results.
        "hides_series_banner": race.is_series and not is_looking_back,
    }
    if race.status is RaceStatus.LOBBY:
        context |= _lobby_context(request, race)
    return render(request, "fricelle/room.html", context)


def _lobby_context(request: HttpRequest, race: RaceState) -> dict[str, object]:
    return {
        "name_form": name_form(request),
        "options_form": OptionsForm(race),
        "emblem_form": EmblemForm(current_player(request)),
        "expected": to_builtins([*map(present_player, expected_for_rematch(race))]),
        "last_round": _last_round(race, request.user.pk),
    }


def _last_round(race: RaceState, viewer_id: str | None) -> object:
    """The round before this one, for the break to show."""
    earlier = races_before(race, 1) if race.round.number > 1 else []
    return to_builtins(race_data(earlier[0], viewer_id)) if earlier else None


def _invitation(request: HttpRequest, race: RaceState) -> HttpResponse:
    obstacle = obstacle_to_joining(race, request.user.pk)
    context = {
        **_invitation_context(request, race),
        "name_form": name_form(request),
        "obstacle": obstacle and explain(ProblemError(obstacle))["message"],
        "is_full": obstacle is Problem.RACE_FULL,
        "has_lapsed": has_lapsed(race),
        "was_unseated": "unseated" in request.GET,
        "previous": next(iter(races_before(race, 1)), None) if race.round.number == 1 else None,
    }
    return render(request, "fricelle/invitation.html", context)


def _too_late(request: HttpRequest, race: RaceState) -> HttpResponse:
    return (too_late if offers_ghosts(race, request.user.pk) else race_page)(request, race)


_PAGES = {
    Destination.RACE: race_page,
    Destination.INVITATION: _invitation,
    Destination.TOO_LATE: _too_late,
}


def _invitation_context(request: HttpRequest, race: RaceState) -> dict[str, object]:
    code = race.room_code or race.code
    club = club_of_room(race.room_code, request.user.pk)
    path = reverse("club-table", args=[club.pk]) if club else reverse("room", args=[code])
    return {
        "race": race,
        "code": code,
        "club": club,
        "link": shareable_url(request, path),
        "host": _host_of(race),
        "people": list(race.shown_people().values()),
    }


def _host_of(race: RaceState) -> Person | None:
    if race.seatless_host:
        return shown_person_of(Player.objects.get(pk=race.host))
    return race.shown_people()[race.host] if race.seat_of(race.host) else None


def _chosen_shape(request: HttpRequest) -> str:
    asked = request.POST.get("shape", "")
    return asked if asked in RACE_SHAPES else DEFAULT_SHAPE


def _race_friends_page(
    request: HttpRequest, names: NameForm, codes: CodeForm, status: int = HTTPStatus.OK
) -> HttpResponse:
    races = unfinished_races(request.user.pk, Kind.FRIENDS) if request.user.pk else []
    context = {
        "name_form": names,
        "code_form": codes,
        "shapes": RACE_SHAPES,
        "chosen_shape": _chosen_shape(request),
        "open_races": races[:MOST_LISTED],
    }
    if request.user.pk:
        own = Challenge.objects.filter(game__player=request.user.pk).select_related("game")
        context["challenges"] = own.order_by("-game__ended_at")[:MOST_LISTED]
    return render(request, "fricelle/race_friends.html", context, status=status)
