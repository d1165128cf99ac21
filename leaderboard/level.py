"""How fast a player usually wins, as one number that quick matching can use."""

from leaderboard import boards, ledger
from leaderboard.models import Standing
from leaderboard.skill import Skill

# Rules of thumb, for whoever has too few games for a form.
NEWCOMER_MS = 240_000
POINTS_TO_HALVE = 200


def typical_ms(player_id: str, variant: str) -> float:
    """Return how long they take to win: their form, or else a guess from their rating."""
    forms = Standing.objects.filter(player=player_id, board=boards.of_form(variant).key)
    if form := forms.order_by("-score").first():
        return form.score
    newcomer = Skill().rating
    rating = ledger.ratings_of([player_id], variant).get(player_id, newcomer)
    return float(NEWCOMER_MS * 2 ** ((newcomer - rating) / POINTS_TO_HALVE))
