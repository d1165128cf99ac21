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
    MONTH = "month"
    STREAK = "streak"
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

    def figures(self, score: int, tiebreak: int) -> dict[str, int]:
        """Decode a row's score into what it shows beyond the time and moves of its game."""
        match self.measure:
            case Measure.MONTH:
                negated_wins, total_ms = divmod(score, _MONTH_WIN_MS)
                return {"wins": -negated_wins, "total_ms": total_ms}
            case Measure.STREAK:
                return {"days": -score}
            case Measure.FORM:
                return {"median_ms": score}
            case Measure.RATING:
                return {"rating": -score, "provisional": bool(tiebreak)}
            case _:
                return {}


def of_deal(variant: str, deal: int, measure: Measure = Measure.TIME) -> Leaderboard:
    return Leaderboard(measure, f"{variant}/{deal}")


def of_day(day: date) -> Leaderboard:
    return Leaderboard(Measure.DAILY, day.isoformat())


def of_month(day: date) -> Leaderboard:
    return Leaderboard(Measure.MONTH, day.isoformat()[:7])


def of_streaks(today: date) -> Leaderboard:
    return Leaderboard(Measure.STREAK, today.isoformat())


def of_form(variant: str) -> Leaderboard:
    return Leaderboard(Measure.FORM, variant)


def of_ratings(variant: str) -> Leaderboard:
    return Leaderboard(Measure.RATING, variant)


def month_score(wins: int, total_ms: int) -> int:
    return total_ms - wins * _MONTH_WIN_MS
