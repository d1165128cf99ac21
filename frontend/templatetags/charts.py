"""Small charts as inline SVG. They stretch to their box, so their labels are HTML."""

from collections.abc import Sequence
from typing import Any

from django import template

from frontend.templatetags.fricelle import duration
from leaderboard.dailies import Bar
from leaderboard.models import RatingChange

register = template.Library()


@register.inclusion_tag("fricelle/charts/line.html")
def rating_chart(lines: Sequence[RatingChange]) -> dict[str, Any]:
    ratings = [round(lines[0].mu_before), *(line.skill.rating for line in lines)]
    return _line(ratings) | {"low": min(ratings), "high": max(ratings), "latest": ratings[-1]}


@register.inclusion_tag("fricelle/charts/line.html")
def time_chart(times: Sequence[int]) -> dict[str, Any]:
    labels = {"low": min(times), "high": max(times), "latest": times[-1]}
    return _line(times) | {name: duration(time_ms) for name, time_ms in labels.items()}


@register.inclusion_tag("fricelle/charts/histogram.html")
def histogram(bars: Sequence[Bar]) -> dict[str, Any]:
    tallest = max(bar.results for bar in bars)
    return {
        "bars": [
            bar._asdict()
            | {"top": 100 - 100 * bar.results // tallest, "label": duration(bar.from_ms)[:-2]}
            for bar in bars
        ]
    }


def _line(values: Sequence[int]) -> dict[str, Any]:
    """Scale the values to the points of an SVG line in a box of 100 by 100."""
    low, span = min(values), max(values) - min(values)
    step = 100 / (len(values) - 1)
    heights = (100 * (value - low) / span if span else 50 for value in values)
    points = (f"{index * step:.1f},{100 - height:.1f}" for index, height in enumerate(heights))
    return {"points": " ".join(points)}
