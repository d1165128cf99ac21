"""What an ended game has meant for its player: their streaks, their best, and their rank."""

from typing import NamedTuple

from games.deals.sealed import secret_day_of
from games.models import UNSEALED, Game
from games.race.kinds import Kind
from leaderboard import boards, profiles
from leaderboard.dailies import Streaks
from leaderboard.models import View
from leaderboard.ranking import Ranking, Row

_BEYOND_ANY_TIME_MS = 2**62


class RankOnDeal(NamedTuple):
    """The place of the player's best time on a deal, which may be an earlier game's."""

    rank: int
    players: int
    time_ms: int


class Meaning(NamedTuple):
    # Of all the player's games, and as they are now.
    streaks: Streaks
    # As the board of win streaks has it. None unless this game is of those that it counts.
    unseen_streak: int | None
    # The player's best time in this variant before this game, and whether it is now beaten.
    earlier_best_ms: int | None
    is_best: bool
    on_deal: RankOnDeal | None


def meaning_of(game: Game) -> Meaning:
    fair_wins = game.player.games.filter(
        UNSEALED,
        variant=game.variant,
        time_ms__isnull=False,
        flagged=False,
        assisted=False,
        handicapped=False,
    )
    earlier = fair_wins.filter(ended_at__lt=game.ended_at).order_by("time_ms")
    earlier_ms = earlier.values_list("time_ms", flat=True).first()
    is_fair_win = fair_wins.filter(pk=game.pk).exists()
    return Meaning(
        streaks=profiles.win_streaks(profiles.outcomes_of(game.player, game.player_id)),
        unseen_streak=_unseen_streak(game),
        earlier_best_ms=earlier_ms,
        is_best=is_fair_win and earlier_ms is not None and (game.time_ms or 0) < earlier_ms,
        on_deal=_rank_on_deal(game) if is_fair_win and not secret_day_of(game.deal) else None,
    )


def _unseen_streak(game: Game) -> int | None:
    if not game.first_sight or game.difficulty_chosen or game.race.kind == Kind.FRIENDS:
        return None
    board = boards.of_win_streaks(game.variant)
    row = _own_row(Ranking(board, _view_of(game), among=[game.player_id]), game)
    return row.figures["wins"] if row else 0


def _rank_on_deal(game: Game) -> RankOnDeal | None:
    ranking = Ranking(boards.of_deal(game.variant, game.deal), _view_of(game))
    row = _own_row(ranking, game)
    return row and RankOnDeal(
        row.rank, ranking.count_below(_BEYOND_ANY_TIME_MS), row.standing.score
    )


def _view_of(game: Game) -> View:
    return View.FAIR | View.BOTS if game.player.is_bot else View.FAIR


def _own_row(ranking: Ranking, game: Game) -> Row | None:
    return ranking.page(size=1, viewer_id=game.player_id).row_of(game.player_id)
