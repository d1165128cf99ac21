"""The template tags and filters of the pages that teach the game."""

import re
from typing import NamedTuple

from django import template
from django.utils.html import conditional_escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.freecell.board import CELL_COUNT, COLUMN_COUNT, Board
from games.freecell.cards import RANKS
from games.freecell.rules import Rules

register = template.Library()

_CARD = re.compile(r"(10|[2-9AJQK])?([♣♦♥♠])")
_SUITS = {
    "♣": ("C", _("clubs")),
    "♦": ("D", _("diamonds")),
    "♥": ("H", _("hearts")),
    "♠": ("S", _("spades")),
}
_COURT = {"A": _("ace"), "J": _("jack"), "Q": _("queen"), "K": _("king")}


class LimitRow(NamedTuple):
    empty_columns: int
    by_free_cells: list[int]


@register.filter
def draw_cards(html: str) -> SafeString:
    """Turn each 7♠ into a small drawn card, so that writers and translators can just type it."""
    return mark_safe(_CARD.sub(_draw_card, conditional_escape(html)))


@register.simple_tag
def run_limits() -> list[LimitRow]:
    """Return the table of the longest run that can move, by empty columns and free cells.

    It is computed from the rules, so that it cannot disagree with the game.
    """
    return [
        LimitRow(empty, [_run_limit(free, empty) for free in range(CELL_COUNT + 1)])
        for empty in range(3)
    ]


def _run_limit(free_cells: int, empty_columns: int) -> int:
    board = Board(((),) * empty_columns + (("KS",),) * (COLUMN_COUNT - empty_columns))
    return min(Rules(cells=free_cells).run_limit(board, to_empty_column=False), len(RANKS))


def _draw_card(match: re.Match[str]) -> str:
    rank, (letter, suit) = match[1] or "", _SUITS[match[2]]
    name = gettext("%(rank)s of %(suit)s") % {"rank": _COURT.get(rank, rank), "suit": suit}
    return format_html(
        '<span class="chip suit-{0}" role="img" aria-label="{1}">{2}'
        '<svg><use href="#suit-{0}"/></svg></span>',
        letter,
        name if rank else suit,
        rank,
    )
