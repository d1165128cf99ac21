from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from games.deals import days
from games.deals.sealed import secret_days_for
from leaderboard import activity, improvement, profiles
from server.accounts.visits import current_player

GAMES_A_PAGE = 25


@require_safe
def profile(request: HttpRequest, player_id: str) -> HttpResponse:
    player = profiles.find_profile(player_id, current_player(request))
    if player.pk != player_id:
        return redirect("profile", player.pk)
    games = profiles.games_of(player, request.user.pk)
    shown = profiles.shown_games(player, request.user.pk)
    page = Paginator(games, GAMES_A_PAGE).get_page(request.GET.get("page"))
    context = {"player": player, "games": page, "secret_days": secret_days_for(request.user.pk)}
    # Whoever pages back through the games has seen the rest.
    if page.number == 1:
        context |= {
            "profile": profiles.profile_of(player, request.user.pk),
            "wins": improvement.charted_wins(shown),
            "days_of_play": activity.days_of_play(shown, days.today()),
        }
    return render(request, "fricelle/profile.html", context)
