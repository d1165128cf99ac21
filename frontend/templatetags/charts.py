"""Small charts as inline SVG. Lines stretch to their box, so labels and markers lie outside it.

Coordinates are percentages, and are formatted here so that no language gives them a comma.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from functools import lru_cache
from math import ceil, floor
from statistics import median
from typing import Any, NamedTuple

from django import template
from django.template.defaultfilters import floatformat
from django.utils import timezone
from django.utils.formats import date_format, get_format
from django.utils.functional import Promise
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext_lazy as _

from games.deals import days
from leaderboard.activity import DayOfPlay
from leaderboard.dailies import Bar
from leaderboard.durations import duration
from leaderboard.improvement import Win
from leaderboard.profiles import DatedRating
from leaderboard.race_summaries import SummarizedGame

register = template.Library()

# A trend's line is the median of so many wins, up to each.
MEDIAN_OF = 10
LEAST_FOR_A_TREND = 3
# About how much of a race's chart an emblem covers.
MARKER_WIDTH, MARKER_HEIGHT = 7, 15
# The numbers of games at which a day in the calendar of play takes its next shade.
SHADES_FROM = (1, 2, 4, 8)


class Trend(NamedTuple):
    title: Promise | str
    of: Callable[[Win], int | None]
    spell: Callable[[int], str]
    # The axis begins and ends at a multiple of this.
    step: int


def _whole_seconds(milliseconds: int) -> str:
    return duration(milliseconds)[:-2]


TRENDS = (
    Trend(_("Winning times"), lambda win: win.time_ms, _whole_seconds, 30_000),
    Trend(
        _("Moves a second"),
        lambda win: round(100_000 * win.moves / max(win.time_ms, 1)),
        lambda hundredths: floatformat(hundredths / 100, 2),
        20,
    ),
    Trend(_("Thinking time"), lambda win: win.thinking_ms, _whole_seconds, 10_000),
    Trend(_("Moves over par"), lambda win: win.par and win.moves - win.par, str, 10),
)


@register.inclusion_tag("fricelle/charts/line.html")
def rating_chart(history: Sequence[DatedRating]) -> dict[str, Any]:
    moments, ratings = zip(*history, strict=True)
    low, high = _axis(ratings, 20)
    return {
        "points": _polyline(_scale(ratings, low, high)),
        "levels": [high, (low + high) // 2, low],
        "dates": _dates(moments),
        "least": min(ratings),
        "most": max(ratings),
        "latest": ratings[-1],
    }


@register.inclusion_tag("fricelle/charts/trends.html")
def trend_charts(wins: Sequence[Win]) -> dict[str, Any]:
    """Chart each measure that enough of the wins have."""
    charts = []
    for trend in TRENDS:
        values = [(win.began_at, value) for win in wins if (value := trend.of(win)) is not None]
        if len(values) >= LEAST_FOR_A_TREND:
            charts.append(_trend_chart(trend, *zip(*values, strict=True)))
    return {"charts": charts, "window": MEDIAN_OF}


@register.inclusion_tag("fricelle/charts/race.html")
def race_chart(racers: Sequence[SummarizedGame]) -> dict[str, Any]:
    """Chart the racers' progress, each line ending in its emblem. The winner's is drawn on top."""
    charted = [racer for racer in reversed(racers) if racer.curve]
    end_ms = max([1, *(racer.curve[-1][0] for racer in charted)])
    lines = []
    markers: list[tuple[float, float]] = []
    for racer in charted:
        points = [(100 * at_ms / end_ms, 100.0 - done) for at_ms, done in racer.curve]
        x, y = points[-1]
        # In a close finish the better emblem steps to the left, so as not to hide the other.
        for other_x, other_y in sorted(markers, reverse=True):
            if abs(x - other_x) < MARKER_WIDTH and abs(y - other_y) < MARKER_HEIGHT:
                x = max(0, other_x - MARKER_WIDTH)
        markers.append((x, y))
        marker = {"x": f"{x:.1f}%", "y": f"{y:.1f}%"}
        lines.append({"person": racer.person, "points": _polyline(points), **marker})
    return {"lines": lines}


@register.inclusion_tag("fricelle/charts/histogram.html")
def histogram(bars: Sequence[Bar]) -> dict[str, Any]:
    tallest = max(bar.results for bar in bars)
    return {
        "bars": [
            bar._asdict()
            | {"top": 100 - 100 * bar.results // tallest, "label": _whole_seconds(bar.from_ms)}
            for bar in bars
        ]
    }


@register.inclusion_tag("fricelle/charts/play_calendar.html")
def play_calendar(year: Sequence[DayOfPlay]) -> dict[str, Any]:
    """Draw a column for each week, and name each month over its first Monday."""
    weeks, language = [], get_language()
    for start in range(0, len(year), 7):
        week = year[start : start + 7]
        squares = SafeString("".join(_square(each, language) for each in week))
        weeks.append((week[0].day if week[0].day.day <= 7 else None, squares))
    return {"weeks": weeks, "days_played": sum(each.games > 0 for each in year)}


def _trend_chart(
    trend: Trend, moments: Sequence[datetime], values: Sequence[int]
) -> dict[str, Any]:
    """Chart each value as a dot, with a line through the rolling median."""
    medians = [
        round(median(values[max(0, end - MEDIAN_OF) : end])) for end in range(1, len(values) + 1)
    ]
    # One game that was left over lunch would flatten the rest, so the highest dots stop at the top.
    usual = sorted(values)[: len(values) - len(values) // 10]
    low, high = _axis([*usual, *medians], trend.step)
    dots = _scale([min(value, high) for value in values], low, high)
    return {
        "title": trend.title,
        "median": trend.spell(medians[-1]),
        "first_median": len(values) >= 2 * MEDIAN_OF and trend.spell(medians[MEDIAN_OF - 1]),
        "points": _polyline(_scale(medians, low, high)),
        "dots": "".join(f"M{x:.1f} {y:.1f}h.01" for x, y in dots),
        "levels": [trend.spell(level) for level in (high, (low + high) // 2, low)],
        "dates": _dates(moments),
        "least": trend.spell(min(values)),
        "most": trend.spell(max(values)),
        "latest": trend.spell(values[-1]),
    }


@lru_cache(maxsize=8192)
def _square(each: DayOfPlay, language: str) -> SafeString:
    """Render a day in the active language, which `language` names for the cache's sake.

    A year of them takes long, and all players have much the same ones.
    """
    games = ngettext("%(games)s game", "%(games)s games", each.games) % {"games": each.games}
    title = f"{date_format(each.day)}: {games}" if each.games else ""
    shade = bisect_right(SHADES_FROM, each.games)
    return format_html('<i data-shade="{}" title="{}"></i>', shade, title)


def _axis(values: Sequence[int], step: int) -> tuple[int, int]:
    """Return the round numbers, at least a step apart, between which the values lie."""
    low = floor(min(values) / step) * step
    return low, max(low + step, ceil(max(values) / step) * step)


def _scale(values: Sequence[float], low: int, high: int) -> list[tuple[float, float]]:
    """Spread two or more values evenly over a box of 100 by 100, with `high` at its top."""
    step = 100 / (len(values) - 1)
    return [(i * step, 100 * (high - value) / (high - low)) for i, value in enumerate(values)]


def _polyline(points: Iterable[tuple[float, float]]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)


def _dates(moments: Sequence[datetime]) -> list[str]:
    """Label the first, middle and last of the points, without saying a day twice."""
    labelled = [days.day_of(moments[i]) for i in (0, len(moments) // 2, -1)]
    is_this_year = labelled[0].year == days.day_of(timezone.now()).year
    # The language's own order of day and month, with the month's name shortened.
    spelling = get_format("MONTH_DAY_FORMAT" if is_this_year else "DATE_FORMAT").replace("F", "N")
    first, middle, last = (date_format(day, spelling) for day in labelled)
    return [first * (first != last), middle * (middle not in (first, last)), last]
