"""The page on which a player practises their mistakes, and what its script asks for."""

from dataclasses import asdict
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from games.freecell.notation import MalformedMoveError, Move
from games.freecell.refusals import IllegalMoveError
from games.limits import HINTS, REVIEWS
from games.problems import Problem, ProblemError
from games.puzzles import answering, offering
from server.accounts.models import Player
from server.accounts.visits import current_player


@require_safe
@never_cache
@ensure_csrf_cookie
def page(request: HttpRequest) -> HttpResponse:
    return render(request, "fricelle/puzzles.html")


@require_POST
def offer_next(request: HttpRequest) -> JsonResponse:
    player = current_player(request)
    if player is None:
        return JsonResponse({"puzzle": None, "is_looking": False, "solved": 0, "waiting": 0})
    REVIEWS.require(player.pk)
    position, is_looking = offering.offer_next(player)
    puzzle = position and _describe(position)
    return JsonResponse({"puzzle": puzzle, "is_looking": is_looking, **offering.counts_of(player)})


@require_POST
def answer(request: HttpRequest, game_id: str) -> JsonResponse:
    player = _asking_player(request)
    try:
        judgement = answering.answer(player, game_id, Move.parse(request.POST.get("move", "")))
    except (MalformedMoveError, IllegalMoveError):
        raise ProblemError(Problem.NOT_AN_ANSWER) from None
    return JsonResponse({"judgement": judgement, **offering.counts_of(player)})


@require_POST
def reveal(request: HttpRequest, game_id: str) -> JsonResponse:
    position = answering.reveal(_asking_player(request), game_id)
    return JsonResponse({"move": position.puzzle.saving_move})


@require_POST
def skip(request: HttpRequest, game_id: str) -> JsonResponse:
    answering.skip(_asking_player(request), game_id)
    return JsonResponse({})


def _asking_player(request: HttpRequest) -> Player:
    if (player := current_player(request)) is None:
        raise ProblemError(Problem.NOT_SIGNED_IN)
    HINTS.require(player.pk)
    return player


def _describe(position: offering.Position) -> dict[str, Any]:
    return {
        "game": position.puzzle.game_id,
        "deal": position.game.race.deal,
        "moves_before": position.play.moves,
        "rules": asdict(position.play.rules),
        "board": position.play.board.to_data(),
        "losing_move": str(position.losing_move),
    }
