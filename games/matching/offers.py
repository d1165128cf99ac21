"""A bot or a ghost, for someone who finds nobody to race. `typical_ms` is how long they take."""

from collections.abc import Callable
from math import log

from django.db.models import Exists, OuterRef

from games.bots.seating import add_bot
from games.deals import days, pool, solver_queue
from games.freecell.board import CELL_COUNT
from games.freecell.rules import Variant
from games.ghosts.actions import race_game
from games.matching import queue
from games.models import UNSEALED, Daily, Game
from games.problems import ProblemError
from games.race.options import Options
from games.race.seats import GameStatus, Pace
from games.race.state import RaceState
from games.rooms import actions
from games.store import clock
from games.store.player_races import live_races
from server.accounts.models import Player

BOT_COUNTDOWN_S = 3
RECENT_WINS = 200
# Any longer, and its player had probably left the table for a while.
SLOWEST_GHOST_MS = 20 * 60 * 1000
# For a second tab, or a reload, to follow. After that, pressing again looks for people.
TICKET_MS = 10_000


def suggest_pace(typical_ms: float) -> Pace | None:
    """The pace nearest to the player's own, or None if no bot could find its line just now."""
    has_proven_deal = max(pool.stock(Variant.FREECELL).values()) > pool.RESERVE
    if not (has_proven_deal or solver_queue.has_solver()):
        return None
    return min(Pace, key=lambda pace: _gap(pace.game_s * 1000, typical_ms))


def suggest_ghost(player_id: str, typical_ms: float) -> Game | None:
    """A fair and recent win by someone else, on a deal that is new to the player and no secret."""
    # A sealed game of the player's is passed over, or a missing offer would tell its deal.
    played = Game.objects.filter(UNSEALED, player=player_id, deal=OuterRef("deal"))
    in_play = [race.deal for race in live_races(player_id) if not race.choice.seal]
    wins = (
        Game.objects.by_people()
        .listed()
        .filter(UNSEALED, status=GameStatus.WON, variant=Variant.FREECELL, cells=CELL_COUNT)
        .filter(first_sight=True, flagged=False, assisted=False, handicapped=False)
        .filter(time_ms__lte=SLOWEST_GHOST_MS, race__finished_at__isnull=False)
        .exclude(Exists(played))
        .exclude(deal__in=in_play)
        .exclude(deal__in=Daily.objects.filter(day__gte=min(days.sealed())).values("deal"))
        .select_related("player")
        .defer("board", "history")
        .order_by("-ended_at")
    )
    return min(wins[:RECENT_WINS], key=lambda win: _gap(win.time_ms or 0, typical_ms), default=None)


def take_bot(player: Player, pace: Pace) -> RaceState | None:
    """Start a race against a bot, unless another race came first. Raises ProblemError."""

    def start() -> RaceState:
        code = actions.create_race(player, Options(countdown_s=BOT_COUNTDOWN_S)).code
        try:
            add_bot(code, player, pace)
        except ProblemError:
            actions.leave(code, player)
            raise
        return actions.start(code, player)

    return _instead_of_waiting(player, start)


def take_ghost(player: Player, game_id: str) -> RaceState | None:
    """Start a race against a ghost, unless another race came first. Raises ProblemError."""
    return _instead_of_waiting(player, lambda: race_game(game_id, player))


def _instead_of_waiting(player: Player, start: Callable[[], RaceState]) -> RaceState | None:
    if not queue.hold(player.pk):
        return None
    try:
        race = start()
        queue.announce(race, until=clock.now() + TICKET_MS)
    finally:
        queue.release(player.pk)
    return race


def _gap(one_ms: float, other_ms: float) -> float:
    """How far apart two times are, such that twice as slow is as far off as twice as fast."""
    return abs(log(max(one_ms, 1) / max(other_ms, 1)))
