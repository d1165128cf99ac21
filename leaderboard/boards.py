"""The boards that there are: what each is stored under, and what its scores mean."""

from datetime import date
from enum import StrEnum
from typing import NamedTuple

# More than a month of attempts can take, so that one more win outweighs any total time.
_MONTH_WIN_MS = 10**10


class Measure(StrEnum):
    TIME = "time"
    MOVES = "moves"
    DAILY = "daily"
    DAILY_MOVES = "daily-moves"
    MONTH = "month"
    STREAK = "streak"
    WIN_STREAK = "win-streak"
    FORM = "form"
    RATING = "rating"


class Leaderboard(NamedTuple):
    """One board: what it measures, and for which deal, day, month or variant."""

    measure: Measure
    subject: str

    @property
    def key(self) -> str:
        return f"{self.measure}/{self.subject}"

    @property
    def is_of_a_deal(self) -> bool:
        return self.measure in (Measure.TIME, Measure.MOVES)

    @property
    def is_of_a_day(self) -> bool:
        return self.measure in (Measure.DAILY, Measure.DAILY_MOVES)

    def figures(self, score: int, tiebreak: int) -> dict[str, int]:
        """Decode a row's score into what it shows beyond the time and moves of its game."""
        match self.measure:
            case Measure.MONTH:
                negated_wins, total_ms = divmod(score, _MONTH_WIN_MS)
                return {"wins": -negated_wins, "total_ms": total_ms}
            case Measure.STREAK:
                return {"days": -score}
            case Measure.WIN_STREAK:
                return {"wins": -score}
            case Measure.FORM:
                return {"median_ms": score}
            case Measure.RATING:
                return {"rating": -score, "provisional": bool(tiebreak)}
            case _:
                return {}


def of_deal(variant: str, deal: int, measure: Measure = Measure.TIME) -> Leaderboard:
    return Leaderboard(measure, f"{variant}/{deal}")


def of_day(day: date, measure: Measure = Measure.DAILY) -> Leaderboard:
    return Leaderboard(measure, day.isoformat())


def keys_of_days(measure: Measure, since: date) -> tuple[str, str]:
    """The range of the keys of a daily's boards, from one day on."""
    return of_day(since, measure).key, of_day(date.max, measure).key


def day_of(key: str) -> date:
    """The day of a daily's board."""
    return date.fromisoformat(key.partition("/")[2])


def of_month(day: date) -> Leaderboard:
    return Leaderboard(Measure.MONTH, day.isoformat()[:7])


def of_streaks(today: date) -> Leaderboard:
    return Leaderboard(Measure.STREAK, today.isoformat())


def of_win_streaks(variant: str) -> Leaderboard:
    return Leaderboard(Measure.WIN_STREAK, variant)


def of_form(variant: str) -> Leaderboard:
    return Leaderboard(Measure.FORM, variant)


def of_ratings(variant: str) -> Leaderboard:
    return Leaderboard(Measure.RATING, variant)


def month_score(wins: int, total_ms: int) -> int:
    return total_ms - wins * _MONTH_WIN_MS
