"""The site's sections, which the header and the menu list."""

from typing import NamedTuple

from django import template
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from games.inbox.queries import count_unread

register = template.Library()


class Section(NamedTuple):
    label: Promise | str
    # The names of its pages' routes. The first is the one that its link leads to.
    routes: tuple[str, ...]
    # A phone's header has room for only a few, and leaves the rest to the menu.
    is_on_phones: bool = False


SECTIONS = (
    Section(_("Play"), ("home", "deal", "deal-map", "puzzles", "guided-game"), is_on_phones=True),
    Section(
        _("Race"),
        (
            *("race-friends", "find-race", "quick-match", "room", "join", "series", "challenge"),
            *("tournaments", "tournament", "play-tournament", "tournament-deal"),
        ),
        is_on_phones=True,
    ),
    Section(_("Daily"), ("daily",), is_on_phones=True),
    Section(
        _("Clubs"),
        (
            *("clubs", "club", "club-league", "club-records", "club-table", "club-members"),
            *("club-member", "club-settings", "club-renew", "club-delete", "club-leave"),
            *("club-invitation", "club-chat"),
        ),
        is_on_phones=True,
    ),
    Section(
        _("Leaderboards"),
        (
            *("leaderboards", "deal-board", "daily-board", "month-board"),
            *("streak-board", "win-streak-board", "form-board", "rating-board", "friends"),
        ),
    ),
    Section(
        _("Replays"),
        ("replays", "replay", "race-replay", "whole-race", "import", "import-listing", "imported"),
    ),
)


@register.simple_tag
def site_sections() -> tuple[Section, ...]:
    return SECTIONS


@register.simple_tag(takes_context=True)
def unread_notices(context: template.Context) -> int:
    player_id = getattr(context.get("user"), "pk", None)
    return count_unread(player_id) if player_id else 0


@register.simple_tag(takes_context=True)
def is_own_page(context: template.Context) -> bool:
    """Return whether the page is the viewer's own profile, name or account."""
    request = context.get("request")
    if not (match := getattr(request, "resolver_match", None)):
        return False
    if match.url_name == "profile":
        return bool(match.kwargs["player_id"] == context["user"].pk)
    return bool(match.url_name == "rename" or match.route.startswith("account"))
