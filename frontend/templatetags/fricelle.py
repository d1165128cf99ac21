"""The template tags and filters that pages share."""

from collections.abc import Iterable
from datetime import date, datetime, timedelta
from functools import cache, lru_cache
from itertools import chain
from urllib.parse import urlencode

import segno
from django import template
from django.conf import settings
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import get_format
from django.utils.html import format_html, json_script
from django.utils.safestring import SafeString, mark_safe
from django.utils.timesince import timesince
from django.utils.translation import gettext

from frontend import presses
from frontend.views.site import THEME_COLOUR, catalogue_version
from games.clubs.models import Club
from games.deals import days
from games.freecell import winnable
from games.freecell.rules import Variant
from games.links import shareable_url
from games.models import KIND_NAMES, VARIANT_NAMES, Game
from games.race.seats import Person
from games.race.shapes import PlayerData
from leaderboard.durations import duration
from leaderboard.ranking import Row
from server.accounts.likeness import with_bot_label
from server.accounts.models import Player

register = template.Library()

MEDALS = 3


register.filter(duration)


@register.filter
def seconds(milliseconds: int) -> str:
    """Format a short gap as "2.4 s", with more decimals if it would otherwise read as none."""
    whole, fraction = divmod(milliseconds, 1000)
    decimals = f"{fraction:03}"[: 1 if milliseconds >= 100 else 3]
    number = f"{whole}{get_format('DECIMAL_SEPARATOR')}{decimals}"
    return gettext("%(seconds)s\xa0s") % {"seconds": number}


@register.simple_tag(takes_context=True)
def result_time(context: template.Context, milliseconds: int) -> str:
    """Format a time with enough decimals to tell it from the context's other `times`."""
    others = (context.get("times") or set()) - {milliseconds}
    decimals = 1 + sum(
        any(other // unit == milliseconds // unit for other in others) for unit in (100, 10)
    )
    return duration(milliseconds, decimals)


@register.simple_tag
def times_in(games: Iterable[Game]) -> set[int]:
    return {game.time_ms for game in games if game.time_ms is not None}


@register.simple_tag
def times_on_board(*parts: Iterable[Row]) -> set[int | None]:
    """Return the time that each row shows, which may be a sum or a median."""
    return {
        figures.get("total_ms") or figures.get("median_ms") or standing.game.time_ms
        for _, standing, figures in chain(*parts)
    } - {None}


@register.simple_tag
def press_key() -> SafeString:
    """Render a hidden random key, by which a form that is sent twice takes effect once."""
    field = '<input type="hidden" name="{}" value="{}" autocomplete="off">'
    return format_html(field, presses.FIELD, presses.new_press_key())


@register.filter
def variant_name(variant: str) -> str:
    return str(VARIANT_NAMES[variant])


@register.filter
def kind_name(kind: str) -> str:
    """As `get_kind_display`, which translates every kind's name to find one."""
    return str(KIND_NAMES[kind])


@register.filter
def site_day(moment: datetime) -> date:
    return days.day_of(moment)


@register.simple_tag
def day_end() -> str:
    """Say when today ends by the site's own zone, as in "00:00 (Europe/Oslo)"."""
    now = timezone.now()
    zone = days.zone_at(now)
    return f"{days.end_of(days.day_of(now)).astimezone(zone):%H:%M} ({str(zone).replace('_', ' ')})"


@register.filter
def ago(moment: datetime) -> str:
    now = timezone.now()
    if now - moment < timedelta(minutes=1):
        return gettext("just now")
    return gettext("%(time)s ago") % {"time": timesince(moment, now, depth=1)}


@register.filter
def time_from(moment: datetime, now: datetime) -> str:
    """Say how long it is until a moment, as in "3 days"."""
    return timesince(now, max(moment, now + timedelta(minutes=1)), depth=1)


@register.filter
def share_of(total: int, count: int) -> int:
    return total // count


@register.simple_tag
def deal_name(variant: str, number: int | None) -> str:
    return f"{variant_name(variant)} #{number}" if number else gettext("The daily")


@register.simple_tag
def emblem(player: Player | Person | PlayerData | Club) -> SafeString:
    """Render an emblem on its colour. It is decoration, so put its owner's name beside it."""
    drawing = (
        '<svg class="emblem" data-colour="{}" aria-hidden="true"><use href="#emblem-{}"/></svg>'
    )
    return format_html(drawing, player.colour, player.emblem)


@register.simple_tag
def player_name(player: Player, name: str = "") -> SafeString:
    """Render a name, with a mark if it is an account's.

    The mark is drawn, so no guest can type it. `name` is for the one that a race shows.
    """
    name = name or player.name
    shown = format_html("<bdi>{}</bdi>", with_bot_label(name) if player.is_bot else name)
    if not player.is_account:
        return shown
    mark = '{}<span class="account-mark" role="img" aria-label="{}"></span>'
    return format_html(mark, shown, gettext("account"))


@register.simple_tag
def player_link(player: Player, name: str = "") -> SafeString:
    if not player.is_active:
        return player_name(player, name)
    link = '<a class="player" href="{}{}">{}</a>'
    return format_html(link, _profiles_address(), player.pk, player_name(player, name))


@cache
def _profiles_address() -> str:
    """Return what comes before the id in a profile's address. A board has dozens of them."""
    return reverse("profile", args=["id"]).removesuffix("id")


@register.simple_tag(takes_context=True)
def switch(context: template.Context, name: str, label: str) -> SafeString:
    """Return a link that turns one of a board's filters on or off."""
    request, is_on = context["request"], context["filters"][name]
    query = {key: value for key, value in request.GET.items() if key not in (name, "after")}
    address = f"{request.path}?{urlencode(query if is_on else query | {name: 'true'})}"
    link = '<a href="{}" rel="nofollow" aria-current="{}">{}</a>'
    return format_html(link, address, "true" if is_on else "false", label)


@register.simple_tag(takes_context=True)
def same_people(context: template.Context) -> str:
    """Return the query that keeps a board's filters of friends and club on a link to another."""
    filters = context.get("filters") or {}
    kept = {"friends": "true" if filters.get("friends") else None, "club": filters.get("club")}
    query = urlencode({name: value for name, value in kept.items() if value})
    return f"?{query}" if query else ""


@register.simple_tag
def deal_url(variant: str, number: int) -> str:
    query = None if variant == Variant.FREECELL else {"variant": variant}
    return reverse("deal", args=[number], query=query)


@register.simple_tag
@cache
def lost_deals() -> SafeString:
    """Tell the table's script which deals cannot be won, so that it can deal without the server.

    Those of Baker's Game are thousands, so they are the set bits of a hexadecimal number.
    """
    data = {
        "freecell": sorted(winnable.FREECELL_LOST),
        "freecellSettled": winnable.FREECELL_SETTLED,
        "bakers": hex(sum(1 << number for number in winnable.known_lost(Variant.BAKERS))),
        "bakersSettled": winnable.LISTS_SETTLED,
    }
    return json_script(data, "lost-deals")


@register.simple_tag
def icon(name: str) -> SafeString:
    return format_html('<svg class="icon" aria-hidden="true"><use href="#icon-{}"/></svg>', name)


@register.inclusion_tag("fricelle/site/card_fan.html")
def card_fan(*faces: object) -> dict[str, object]:
    return {"faces": faces}


@register.simple_tag
def rank_badge(rank: int, has_medal: bool = True) -> SafeString:
    """Render a rank, on a medal if it is one of the first three."""
    if has_medal and rank <= MEDALS:
        return format_html('<span class="rank-badge" data-medal="{0}">{0}</span>', rank)
    return format_html('<span class="rank-badge">{}</span>', rank)


@register.simple_tag
@lru_cache(maxsize=64)
def qr_code(text: str) -> SafeString:
    code = segno.make_qr(text, error="m")
    return mark_safe(code.svg_inline(border=2, omitsize=True, svgclass=None, lineclass=None))


@register.simple_tag(takes_context=True)
def shareable(context: template.Context, path: str) -> str:
    return shareable_url(context["request"], path)


@register.simple_tag
def theme_colour() -> str:
    return THEME_COLOUR


@register.simple_tag
def script_catalogue(language: str) -> str:
    """Render the tag that loads the scripts' translations. English needs none."""
    if language == settings.LANGUAGE_CODE:
        return ""
    address = reverse("script-catalogue", args=[language, catalogue_version(language)])
    return format_html('<script src="{}" defer></script>', address)


@register.simple_tag
def bundle(name: str) -> SafeString:
    """Render the tag that loads a page's script. scripts/bundle.js lists the names."""
    address = static(f"fricelle/bundles/{name}.js")
    return format_html('<script src="{}" defer></script>', address)


@register.filter
def percent(number: int | str) -> str:
    """Format a game's progress, as in "73%"."""
    return gettext("%(number)s%%") % {"number": number}


@register.filter
def is_tied_with(game: Game, rivals: Iterable[Game]) -> bool:
    """Return whether only the cards home part this game from one of the others."""
    return any(each.progress == game.progress and each.home != game.home for each in rivals)
