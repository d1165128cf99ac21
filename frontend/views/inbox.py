"""The inbox's page, and the words of its notices."""

from typing import NamedTuple

from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from frontend.templatetags.fricelle import time_from
from games.inbox import actions
from games.inbox.models import Notice, Topic
from games.inbox.queries import Item, items_of
from leaderboard.durations import duration
from server.accounts.models import Player

MAX_NAMES = 3


class InboxLine(NamedTuple):
    notice: Notice
    # Whose emblem stands beside it. The club's does otherwise, or else an icon.
    person: Player | None
    text: SafeString
    address: str


class ReadForm(forms.Form):
    up_to = forms.IntegerField(min_value=1, max_value=2**63 - 1)


@require_safe
@never_cache
def inbox(request: HttpRequest) -> HttpResponse:
    items = items_of(request.user.pk) if request.user.pk else []
    lines = [InboxLine(it.notice, next(iter(it.people), None), *_describe(it)) for it in items]
    has_unread = any(not item.notice.is_read for item in items)
    return render(request, "fricelle/inbox.html", {"lines": lines, "has_unread": has_unread})


@require_POST
def mark_read(request: HttpRequest) -> HttpResponse:
    form = ReadForm(request.POST)
    if request.user.pk and form.is_valid():
        actions.mark_read(request.user.pk, form.cleaned_data["up_to"])
    return redirect("inbox") if request.accepts("text/html") else JsonResponse({})


def _describe(item: Item) -> tuple[SafeString, str]:
    """Return a notice's words, and the address that it leads to."""
    notice, names = item.notice, _names(item.people)
    if notice.challenge and notice.game:
        time_ms = notice.game.time_ms
        if notice.topic == Topic.CHALLENGE_BEATEN:
            text = _("{name} beat your challenge, in {time}.")
        elif time_ms is not None:
            text = _("{name} played your challenge, and finished in {time}.")
        else:
            text = _("{name} played your challenge, and did not finish.")
        words = format_html(text, name=names, time=duration(time_ms or 0))
        return words, notice.challenge.get_absolute_url()
    if game := notice.game:
        text = _("A moderator has voided your win in {time}, so it no longer counts.")
        return format_html(text, time=duration(game.time_ms or 0)), game.get_absolute_url()
    if tournament := notice.tournament:
        if notice.topic == Topic.TOURNAMENT_OPENED:
            text = _("The tournament {name} is open. It closes in {time}.")
        elif notice.topic == Topic.TOURNAMENT_FINISHED:
            text = _("The tournament {name} is over. See the standings and the replays.")
        else:
            text = _("The tournament {name} closes in {time}, and you have deals left to play.")
        left = time_from(tournament.ends_at, timezone.now())
        words = format_html(text, name=_bold(tournament.title), time=left)
        return words, tournament.get_absolute_url()
    assert notice.club, "every other notice is a club's"
    club = _bold(notice.club.name)
    if notice.day:
        if notice.topic == Topic.WEEK_ENDED:
            text = _("{names} won the week of {season} in {club}.")
            period, season = "week", date_format(notice.day, "MONTH_DAY_FORMAT")
        else:
            text = _("{names} won the month of {season} in {club}.")
            period, season = "month", date_format(notice.day, "F")
        query = {"period": period, "day": notice.day.isoformat()}
        address = reverse("club-league", args=[notice.club_id], query=query)
        return format_html(text, names=names, season=season, club=club), address
    if notice.topic == Topic.TABLE_OPENED:
        words = format_html(_("{name} sat down at the table in {club}."), name=names, club=club)
        return words, reverse("club-table", args=[notice.club_id])
    words = format_html(_("Posting to the chat of {club} was turned off. See why."), club=club)
    return words, reverse("club-chat", args=[notice.club_id])


def _names(people: list[Player]) -> SafeString:
    names = [_bold(player.shown_name) for player in people[:MAX_NAMES]]
    if (more := len(people) - MAX_NAMES) > 0:
        names.append(format_html(ngettext("{more} other", "{more} others", more), more=more))
    if len(names) < 2:
        return format_html("{}", names[0] if names else _("Someone"))
    first = format_html_join(", ", "{}", ([name] for name in names[:-1]))
    return format_html(_("{first} and {last}"), first=first, last=names[-1])


def _bold(name: str) -> SafeString:
    return format_html("<b><bdi>{}</bdi></b>", name)
