from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from frontend.views.players import name_form, named_player
from games.freecell.rules import Variant
from games.matching import offers
from games.matching.matchmaking import OPTIONS
from games.problems import Problem, ProblemError
from games.race.seats import Pace
from games.race.state import RaceState
from leaderboard.level import typical_ms
from server.accounts.models import Player
from server.accounts.visits import current_player

PRESSED = "quick_match_pressed"


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def quick_match(request: HttpRequest) -> HttpResponse:
    """Quick match's page. It joins the queue after a press of its button, never for a link."""
    form = name_form(request)
    if form.is_valid():
        named_player(request, form)
        request.session[PRESSED] = True
        return redirect("quick-match")
    context = {
        "name_form": form,
        "is_pressed": request.session.pop(PRESSED, False),
        "minutes": OPTIONS.time_limit_s // 60,
    }
    return render(request, "fricelle/quick.html", context)


@require_safe
@never_cache
def list_offers(request: HttpRequest) -> HttpResponse:
    player = _require_player(request)
    level = typical_ms(player.pk, Variant.FREECELL)
    pace, win = offers.suggest_pace(level), offers.suggest_ghost(player.pk, level)
    return JsonResponse(
        {
            "bot": pace and {"pace": pace, "time_ms": pace.game_s * 1000},
            "ghost": win and {"game": win.pk, "name": win.player.name, "time_ms": win.time_ms},
        }
    )


@require_POST
def take_bot(request: HttpRequest, pace: str) -> HttpResponse:
    if pace not in list(Pace):
        raise ProblemError(Problem.NO_SUCH_ROUTE)
    return _answer(offers.take_bot(_require_player(request), Pace(pace)))


@require_POST
def take_ghost(request: HttpRequest, game_id: str) -> HttpResponse:
    return _answer(offers.take_ghost(_require_player(request), game_id))


def _answer(race: RaceState | None) -> HttpResponse:
    """The race's code, or null if the socket is about to name one that came first."""
    return JsonResponse({"code": race and race.code})


def _require_player(request: HttpRequest) -> Player:
    if player := current_player(request):
        return player
    raise ProblemError(Problem.NOT_SIGNED_IN)
