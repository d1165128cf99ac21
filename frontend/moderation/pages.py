"""What moderators read: the queue, the log, and one player's page."""

from functools import wraps
from typing import Any

from django import forms
from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from frontend.accounts.access import PlayerRequest, View
from games.deals.sealed import secret_days_for
from games.links import shareable_url
from games.moderation import reports
from games.moderation.models import Decision
from games.moderation.remedies import remedies_for
from games.problems import Problem, ProblemError
from server.accounts.ids import is_id
from server.accounts.models import Handover, Player
from server.accounts.names import DELETED_NAME
from server.accounts.visits import current_player

CASES_A_PAGE = 20
ROWS_A_PAGE = 25
# In the session, so that a reload shows the same link and does not end it with a new one.
RECOVERY_SECRET = "recovery"


class PlayerSearchForm(forms.Form):
    name = forms.CharField(label=_("Part of a name, or an id"), max_length=64)


def for_moderators(view: View) -> View:
    """Refuse other accounts. Anyone else may be a moderator who has yet to sign in."""

    @wraps(view)
    def guarded(request: HttpRequest, **path: Any) -> HttpResponseBase:
        player = current_player(request)
        if player is None or not player.is_account:
            return redirect_to_login(request.get_full_path())
        if not player.may_moderate:
            raise ProblemError(Problem.NOT_MODERATOR)
        return view(request, **path)

    return never_cache(guarded)


def find_any_player(player_id: str) -> Player:
    """A player who may be suspended, or the account that such a guest has joined."""
    found = Player.objects.filter(pk=player_id, bot_pace="").first() if is_id(player_id) else None
    if found is None:
        raise ProblemError(Problem.NO_SUCH_PLAYER)
    return found.merged_into or found


@require_safe
@for_moderators
def queue(request: PlayerRequest) -> HttpResponse:
    page = Paginator(reports.subjects(request.user.pk), CASES_A_PAGE).get_page(
        request.GET.get("page")
    )
    cases = filter(None, (reports.case_of(player_id, game_id) for player_id, game_id, _ in page))
    context = {
        "page": page,
        "cases": [(case, remedies_for(request.user, case.player)) for case in cases],
        "secret_days": secret_days_for(request.user.pk),
    }
    return render(request, "fricelle/moderation/queue.html", context)


@require_safe
@for_moderators
def log(request: PlayerRequest) -> HttpResponse:
    page = Paginator(_decisions(), ROWS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "fricelle/moderation/log.html", {"page": page})


@require_safe
@for_moderators
def search(request: PlayerRequest) -> HttpResponse:
    """Find players, also those who are unlisted or suspended. With no name, list the latter."""
    form = PlayerSearchForm(request.GET if request.GET.get("name") else None)
    players = Player.objects.filter(merged_into=None, bot_pace="").order_by("-last_visit", "pk")
    if form.is_valid():
        text = form.cleaned_data["name"]
        fields = ("pk", "name__icontains", "hidden_name__icontains", "username__icontains")
        found = players.filter(Q(**dict.fromkeys(fields, text), _connector=Q.OR))
    else:
        found = players.filter(Q(is_active=False) | ~Q(hidden_name="")).exclude(name=DELETED_NAME)
    page = Paginator(found, ROWS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "fricelle/moderation/search.html", {"form": form, "page": page})


@require_safe
@for_moderators
def player_page(request: PlayerRequest, player_id: str) -> HttpResponse:
    player = find_any_player(player_id)
    secret = request.session.get(RECOVERY_SECRET, "")
    has_link = Handover.objects.owner(secret) == player
    context = {
        "player": player,
        "game_count": player.games.count(),
        "remedies": remedies_for(request.user, player),
        "page": Paginator(reports.wins_of(player), ROWS_A_PAGE).get_page(request.GET.get("page")),
        "decisions": _decisions().filter(player=player)[:ROWS_A_PAGE],
        "link": has_link and shareable_url(request, reverse("take-over", args=[secret])),
        "secret_days": secret_days_for(request.user.pk),
    }
    return render(request, "fricelle/moderation/player.html", context)


def _decisions() -> QuerySet[Decision]:
    return Decision.objects.select_related("moderator", "player").order_by("-pk")
