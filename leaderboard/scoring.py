"""What one player's games earn on the boards. Pure. Games come in the order that they began."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from datetime import date, datetime
from itertools import takewhile
from math import inf
from statistics import median
from typing import NamedTuple, TypeVar

from games.freecell.rules import Variant
from games.race.calendar import ONE_DAY, to_milliseconds
from leaderboard import boards
from leaderboard.boards import Leaderboard, Measure

FORM_GAMES = 10

Item = TypeVar("Item")
Key = TypeVar("Key", bound=Hashable)


class GameResult(NamedTuple):
    """As much of a game as the boards need."""

    id: str
    player: str
    variant: str
    deal: int
    day: date | None
    is_counted_daily: bool
    is_alone: bool
    keeps_streak: bool
    autoplay: bool
    first_sight: bool
    flagged: bool
    assisted: bool
    difficulty_chosen: bool
    time_ms: int | None
    moves: int
    started_at: datetime
    ended_at: datetime

    @property
    def is_fair(self) -> bool:
        """Whether it counts on the default boards. Help is no way to be rid of a loss."""
        return self.time_ms is None or not (self.flagged or self.assisted)


class OpenGame(NamedTuple):
    """A game on an unseen deal that has not ended."""

    variant: str
    began_at: datetime


class BoardScore(NamedTuple):
    """What a player has scored on one board, and the game that stands for it."""

    board: Leaderboard
    score: int
    tiebreak: int
    game_id: str


class Streak(NamedTuple):
    last_day: date
    days: int


def on_deals(results: Sequence[GameResult]) -> Iterator[BoardScore]:
    """Yield the best time and the fewest moves on each deal that was won."""
    for (variant, deal), wins in _group(_wins(results), lambda win: (win.variant, win.deal)):
        board = boards.of_deal(variant, deal)
        yield min(BoardScore(board, win.time_ms or 0, _moment(win), win.id) for win in wins)
        # Without autoplay every card's way home counts as a move, so those cannot be compared.
        board = boards.of_deal(variant, deal, Measure.MOVES)
        if scores := [BoardScore(board, w.moves, w.time_ms or 0, w.id) for w in wins if w.autoplay]:
            yield min(scores)


def on_days(results: Sequence[GameResult]) -> Iterator[BoardScore]:
    """Yield the time and the moves of each counted daily win, and each month's total."""
    # Someone may have met the deal before their attempt, in a race that a winner set up.
    counted = [(day, w) for day, w in _daily_wins(results) if w.is_counted_daily and w.first_sight]
    for day, win in counted:
        yield BoardScore(boards.of_day(day), win.time_ms or 0, _moment(win), win.id)
        yield BoardScore(
            boards.of_day(day, Measure.DAILY_MOVES), win.moves, win.time_ms or 0, win.id
        )
    for board, month in _group(counted, lambda each: boards.of_month(each[0])):
        score = boards.month_score(len(month), sum(win.time_ms or 0 for _, win in month))
        _, latest = month[-1]
        yield BoardScore(board, score, _moment(latest), latest.id)


def on_streaks(results: Sequence[GameResult]) -> Iterator[BoardScore]:
    """Yield the length of the latest streak of daily wins."""
    if wins := [(day, win) for day, win in _daily_wins(results) if win.keeps_streak]:
        last_day, length = streaks(day for day, _ in wins)[-1]
        first = next(win for day, win in wins if day == last_day)
        # A streak stands until a whole day has passed without a win, so it is entered for both
        # days. Then none need ever be struck off at midnight.
        for today in last_day, last_day + ONE_DAY:
            yield BoardScore(boards.of_streaks(today), -length, _moment(first), first.id)


def on_form(results: Sequence[GameResult]) -> Iterator[BoardScore]:
    """Yield each variant's form: the median time of the latest first-sight games."""
    for variant, games in _unseen_by_variant(results):
        latest = games[-FORM_GAMES:]
        typical = median(inf if game.time_ms is None else game.time_ms for game in latest)
        if len(latest) == FORM_GAMES and typical < inf:
            yield BoardScore(
                boards.of_form(variant), int(typical), _moment(latest[-1]), latest[-1].id
            )


def on_win_streaks(
    results: Sequence[GameResult], left_open: Sequence[OpenGame]
) -> Iterator[BoardScore]:
    """Yield each variant's current run of timed wins in first-sight games that were played alone.

    Races are left out, since a host could end one. A game that is left open while another ends
    counts as lost, until it has ended too.
    """
    for variant, games in _unseen_by_variant(each for each in results if each.is_alone):
        latest, last_ending = games[-1], max(game.ended_at for game in games)
        wins = [*takewhile(lambda game: game.time_ms is not None, reversed(games))]
        for left in left_open:
            if left.variant == variant and left.began_at < last_ending:
                wins = [win for win in wins if win.started_at > left.began_at]
        if wins:
            yield BoardScore(boards.of_win_streaks(variant), -len(wins), _moment(latest), latest.id)


def streaks(days_won: Iterable[date]) -> list[Streak]:
    """Return every unbroken stretch of days, oldest first."""
    found: list[Streak] = []
    for day in sorted(set(days_won)):
        goes_on = found and found[-1].last_day + ONE_DAY == day
        found.append(Streak(day, found.pop().days + 1 if goes_on else 1))
    return found


def _unseen_by_variant(results: Iterable[GameResult]) -> Iterable[tuple[str, list[GameResult]]]:
    as_they_came = (each for each in results if each.first_sight and not each.difficulty_chosen)
    return _group(as_they_came, lambda game: game.variant)


def _wins(results: Iterable[GameResult]) -> Iterator[GameResult]:
    return (result for result in results if result.time_ms is not None)


def _daily_wins(results: Iterable[GameResult]) -> list[tuple[date, GameResult]]:
    return [(win.day, win) for win in _wins(results) if win.day and win.variant == Variant.FREECELL]


def _moment(result: GameResult) -> int:
    return to_milliseconds(result.ended_at)


def _group(items: Iterable[Item], key: Callable[[Item], Key]) -> Iterable[tuple[Key, list[Item]]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return groups.items()
