"""Playing alone. Showing a deal stores nothing: the page asks for a race at the first move."""

from contextlib import suppress
from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe
from msgspec import to_builtins

from frontend.forms import DealForm, FinishedGameForm, SoloForm, StartForm, first_error
from frontend.today import today_for
from frontend.views.errors import error_page
from frontend.views.players import require_same_player
from games import solo
from games.deals import pool
from games.deals.proofs import find_proof
from games.freecell.refusals import IllegalMoveError
from games.freecell.rules import Rules, Variant
from games.freecell.winnable import is_known_lost
from games.problems import Problem, ProblemError
from games.race.kinds import Kind
from games.race.state import RaceState
from games.rooms.viewing import snapshot_data
from games.solver.difficulty import Difficulty
from games.store.player_races import unfinished_races
from server.accounts.visits import current_player, ensure_player

VARIANT_COOKIE = "fricelle_variant"
DIFFICULTY_COOKIE = "fricelle_difficulty"


@require_safe
@never_cache
@ensure_csrf_cookie
def home(request: HttpRequest) -> HttpResponse:
    preferred = request.COOKIES.get(VARIANT_COOKIE, "")
    variant = Variant(preferred) if preferred in list(Variant) else Variant.FREECELL
    races = _unfinished(request)
    opening = _resume(request, races) or {"fresh": _draw(variant, _preferred_difficulty(request))}
    return _table(request, opening, races)


@require_safe
@never_cache
@ensure_csrf_cookie
def numbered_deal(request: HttpRequest, number: str) -> HttpResponse:
    form = DealForm({"number": number, "variant": request.GET.get("variant")})
    if not form.is_valid():
        return error_page(request, first_error(form), HTTPStatus.NOT_FOUND)
    variant, deal = form.cleaned_data["variant"], form.cleaned_data["number"]
    races = _unfinished(request)
    on_deal = [race for race in races if (race.options.variant, race.deal) == (variant, deal)]
    return _table(request, _resume(request, on_deal) or {"fresh": _describe(variant, deal)}, races)


@require_safe
@never_cache
def choose_deal(request: HttpRequest) -> JsonResponse:
    form = SoloForm(request.GET)
    if not form.is_valid():
        return _refusal(form)
    if number := form.cleaned_data["number"]:
        return JsonResponse(_describe(form.rules.variant, number))
    return JsonResponse(_draw(form.rules.variant, form.cleaned_data["difficulty"]))


@require_POST
def start(request: HttpRequest) -> JsonResponse:
    """Start the clock. With no number the game is on a deal that nobody has seen."""
    form = StartForm(request.POST)
    if not form.is_valid():
        return _refusal(form)
    given = form.cleaned_data
    require_same_player(request)
    player = ensure_player(request)
    difficulty = None if given["number"] else given["difficulty"]
    race = solo.start(
        player, form.rules, given["number"], difficulty, key=given["key"], age_ms=given["age_ms"]
    )
    return JsonResponse(to_builtins(snapshot_data(race, player.pk)), status=HTTPStatus.CREATED)


@require_POST
def finished(request: HttpRequest) -> JsonResponse:
    """Store a game that has waited in the browser, and say how the game with its key has ended."""
    form = FinishedGameForm(request.POST)
    if not form.is_valid():
        return _refusal(form)
    given = form.cleaned_data
    require_same_player(request)
    player = ensure_player(request)
    played = solo.Upload(given["key"], given["number"], form.rules, given["actions"])
    try:
        race, seat, _ = solo.upload(player, played)[0]
    except IllegalMoveError:
        raise ProblemError(Problem.NOT_A_WHOLE_GAME) from None
    return JsonResponse({"you": player.pk, "game": seat.game_id, "status": race.status_of(seat)})


def _unfinished(request: HttpRequest) -> list[RaceState]:
    return unfinished_races(request.user.pk, *Kind) if request.user.pk else []


def _resume(request: HttpRequest, unfinished: list[RaceState]) -> dict[str, Any] | None:
    """The viewer's solo game that the address names, even if it has ended, or else their newest."""
    player = current_player(request)
    if player is None:
        return None
    named = solo.find(player, request.GET.get("game", ""))
    for race in filter(None, [named, *unfinished]):
        if race.kind is Kind.SOLO:
            # A game whose log cannot be read is passed over.
            with suppress(ProblemError):
                return {
                    "snapshot": to_builtins(snapshot_data(race, player.pk)),
                    "is_named": race is named,
                }
    return None


def _preferred_difficulty(request: HttpRequest) -> Difficulty | None:
    preferred = request.COOKIES.get(DIFFICULTY_COOKIE, "")
    return Difficulty(preferred) if preferred in list(Difficulty) else None


def _draw(variant: Variant, asked: Difficulty | None) -> dict[str, Any]:
    """Draw a deal, with its difficulty. A typed one gets none, which would betray the pool."""
    number = pool.draw(variant, asked)
    proof = find_proof(number, Rules(variant))
    measured = proof.difficulty if proof else None
    return _describe(variant, number) | {"difficulty": asked, "deal_difficulty": measured}


def _describe(variant: Variant, number: int) -> dict[str, Any]:
    return {"deal": number, "variant": variant, "unwinnable": is_known_lost(variant, number)}


def _table(
    request: HttpRequest, opening: dict[str, Any], unfinished: list[RaceState]
) -> HttpResponse:
    on_table = opening["snapshot"]["race"]["code"] if "snapshot" in opening else None
    today = today_for(request.user.pk, (race for race in unfinished if race.code != on_table))
    form = SoloForm(initial={"difficulty": _preferred_difficulty(request)})
    context = {"opening": opening, "form": form, "today": today}
    return render(request, "fricelle/home.html", context)


def _refusal(form: SoloForm) -> JsonResponse:
    body = {"code": "invalid", "message": first_error(form)}
    return JsonResponse(body, status=HTTPStatus.BAD_REQUEST)
