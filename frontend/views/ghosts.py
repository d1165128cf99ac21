from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from frontend.languages import with_language
from frontend.views.players import name_form, named_player
from games.ghosts import actions
from games.ghosts.queries import find_challenge, late_games, results_of
from games.links import shareable_url
from games.race.state import RaceState
from games.rooms.queries import find_race
from server.accounts.visits import ensure_player


@require_POST
def race_game(request: HttpRequest, game_id: str) -> HttpResponse:
    return redirect("room", actions.race_game(game_id, ensure_player(request)).code)


@require_POST
def make_challenge(request: HttpRequest, game_id: str) -> HttpResponse:
    return redirect(actions.make_challenge(game_id, ensure_player(request)))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def challenge(request: HttpRequest, challenge_id: str) -> HttpResponse:
    """A challenge's page. Until the visitor has played, nothing on it leads to the deal."""
    found, form = find_challenge(challenge_id), name_form(request)
    if form.is_valid():
        return redirect("room", actions.take_challenge(found, named_player(request, form)).code)
    results = results_of(found, request.user.pk)
    is_yours = found.game.player_id == request.user.pk
    context = {
        "game": found.game,
        "link": shareable_url(request, with_language(found.get_absolute_url())),
        "start_url": found.get_absolute_url(),
        "name_form": form,
        "is_yours": is_yours,
        "has_played": bool(results) and not is_yours,
        "answers": results,
    }
    return render(request, "fricelle/ghosts/challenge.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def race_late(request: HttpRequest, code: str) -> HttpResponse:
    if request.method != "POST":
        return redirect("room", code)
    race, form = find_race(code), name_form(request)
    if not form.is_valid():
        return too_late(request, race)
    return redirect("room", actions.race_late(code, named_player(request, form)).code)


@require_safe
@never_cache
def latecomers(request: HttpRequest, code: str) -> HttpResponse:
    """The rows that a race's results show for those who raced its ghosts."""
    race = find_race(code)
    games = late_games(race, request.user.pk)
    if race.options.generated_names:
        # Latecomers have only their own names, which this room does not show to others.
        games = [game for game in games if game.player_id == request.user.pk]
    times = {*map(race.time_of, race.seats), *(game.time_ms for game in games)} - {None}
    context = {"games": games, "times": times, "late": True}
    return render(request, "fricelle/ghosts/results.html", context)


def too_late(request: HttpRequest, race: RaceState) -> HttpResponse:
    """Offer the ghosts in place of the race's own page, which would give the deal away."""
    start_url = reverse("race-late", args=[race.code])
    context = {"race": race, "start_url": start_url, "name_form": name_form(request)}
    return render(request, "fricelle/ghosts/too_late.html", context)
