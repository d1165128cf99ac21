from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from games.deals import days
from games.deals.sealed import secret_days_for
from leaderboard import activity, improvement, profiles
from server.accounts.visits import current_player


@require_safe
def profile(request: HttpRequest, player_id: str) -> HttpResponse:
    player = profiles.find_profile(player_id, current_player(request))
    if player.pk != player_id:
        return redirect("profile", player.pk)
    viewer_id = request.user.pk
    page = profiles.page_of(profiles.games_of(player, viewer_id), request.GET.get("page"))
    context = {"player": player, "games": page, "secret_days": secret_days_for(viewer_id)}
    # Whoever pages back through the games has seen the rest.
    if page.number == 1:
        found = profiles.profile_of(player, viewer_id)
        shown = profiles.shown_games(player, viewer_id)
        context |= {
            "profile": found,
            "ratings": [(latest, profiles.rating_history(latest)) for latest in found.ratings],
            "wins": improvement.charted_wins(shown),
            "days_of_play": activity.days_of_play(shown, days.today()),
        }
    return render(request, "fricelle/profile.html", context)
