from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.live.presentation import present_game
from games.models import Game
from games.queries import find_game


@require_safe
@never_cache
def replay(request: HttpRequest, game_id: str) -> HttpResponse:
    found = find_game(game_id, request.user.pk)
    context = {"race": found.race, "game": present_game(*found, request.user.pk)}
    context["is_flagged"] = Game.objects.filter(pk=game_id, flagged=True).exists()
    return render(request, "fricelle/replay.html", context)
