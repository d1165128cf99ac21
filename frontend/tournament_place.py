"""What a race's page is told when the race is an attempt at a tournament's deal."""

from typing import Any

from django.urls import reverse

from games.deals import days
from games.race.state import RaceState
from games.tournaments.queries import own_attempt_in


def place_in_tournament(race: RaceState, viewer_id: str | None) -> dict[str, Any] | None:
    """Say which deal of which tournament a race is, and what comes next, if it is the viewer's."""
    attempt = own_attempt_in(race, viewer_id)
    if attempt is None:
        return None
    tournament, position = attempt
    begun = {*tournament.attempts.filter(player=viewer_id).values_list("position", flat=True)}
    left = (each for each in range(1, tournament.deal_count + 1) if each not in begun)
    return {
        "title": tournament.title,
        "position": position,
        "deals": tournament.deal_count,
        "next": next(left, None) if days.now() < tournament.ends_at else None,
        # This spares a hall that starts together a thousand requests for no ghosts.
        "may_have_ghosts": tournament.entries.filter(score__isnull=False).exists(),
        "address": tournament.get_absolute_url(),
        "play_address": reverse("play-tournament", args=[tournament.pk]),
        "results_address": reverse("tournament-deal", args=[tournament.pk, position]),
    }
