"""The tournaments' pages: the list, one tournament, the results of a deal, and the big screen."""

from datetime import timedelta
from http import HTTPStatus
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from frontend.forms import NameForm
from frontend.presses import press_key
from frontend.tournament_form import TournamentForm, in_words
from frontend.views.players import name_form, named_player
from frontend.views.races import race_page
from games.deals import days
from games.explanations import explain
from games.links import shareable_url
from games.problems import Problem, ProblemError
from games.race.seats import GameStatus
from games.tournaments import actions, attempts, queries
from games.tournaments.models import Tournament, TournamentStatus
from games.tournaments.queries import find_tournament
from games.tournaments.standings import EntryCursor, EntryRow, Standings
from server.accounts.models import Player
from server.accounts.visits import current_player, ensure_player

MOST_UNFINISHED = 50
MOST_FINISHED = 20
GAMES_A_PAGE = 50
ROWS_ON_SCREEN = 10
NEWCOMERS_ON_SCREEN = 18
NAMES_ON_A_STEP = 3
# A page asks for news this often, but all of a tournament's together about 25 times a second.
LEAST_REFRESH_MS = 3000
REFRESH_MS_AN_ENTRANT = 40
LONGEST_REFRESH_MS = 60_000
SCREEN_REFRESH_MS = 2000
# The tournament's own page explains each of these.
TURNED_AWAY = (Problem.TOURNAMENT_UPCOMING, Problem.TOURNAMENT_OVER, Problem.RACE_LOST)

_MILLISECOND = timedelta(milliseconds=1)


class TrophyStep(NamedTuple):
    rank: int
    named: list[EntryRow]
    unnamed: int


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def browse(request: HttpRequest) -> HttpResponse:
    viewer_id, names = request.user.pk, name_form(request)
    posted = request.POST if request.method == "POST" else None
    form = TournamentForm(viewer_id, posted, request.GET.get("club", ""))
    if form.is_valid() and names.is_valid():
        try:
            creator = _player(request, names)
            return redirect(actions.create(creator, form.plan(), press_key(request)))
        except ProblemError as refusal:
            form.add_error(None, explain(refusal)["message"])
    now, own = days.now(), queries.concerning(viewer_id)
    unfinished = own.filter(ends_at__gt=now).order_by("ends_at")
    finished = own.filter(ends_at__lte=now).order_by("-ends_at")
    context = {
        "form": form,
        "name_form": names,
        "now": now,
        "unfinished": queries.listed(unfinished, viewer_id, MOST_UNFINISHED),
        "finished": queries.listed(finished, viewer_id, MOST_FINISHED),
        "form_comes_first": form.is_bound or "club" in request.GET,
    }
    status = HTTPStatus.BAD_REQUEST if form.is_bound else HTTPStatus.OK
    return render(request, "fricelle/tournaments/browse.html", context, status=status)


@require_safe
@never_cache
def tournament(request: HttpRequest, tournament_id: str) -> HttpResponse:
    return _tournament_page(request, find_tournament(tournament_id, request.user.pk))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def play(request: HttpRequest, tournament_id: str) -> HttpResponse:
    """Begin or go back to the deal that the form names. Without one, only enter."""
    found, names = find_tournament(tournament_id, request.user.pk), name_form(request)
    if request.method != "POST":
        return redirect(found)
    if not names.is_valid():
        return _tournament_page(request, found)
    player = _player(request, names)
    try:
        if "deal" in request.POST:
            position = attempts.read_position(request.POST["deal"])
            race = attempts.attempt(found, position, player)
            # The cards come with this answer. After a redirect they would wait behind a whole
            # hall's requests, with the clock running.
            return redirect("room", race.code) if race.finished_at else race_page(request, race)
        attempts.enter(found, player)
    except ProblemError as refusal:
        if refusal.problem not in TURNED_AWAY:
            raise
        messages.info(request, explain(refusal)["message"])
    return redirect(found)


@require_POST
def stop_repeating(request: HttpRequest, tournament_id: str) -> HttpResponse:
    found = actions.stop_repeating(tournament_id, _organiser(request, tournament_id))
    messages.success(request, _("This is now the last one."))
    return redirect(found)


@require_POST
def cancel(request: HttpRequest, tournament_id: str) -> HttpResponse:
    actions.cancel(tournament_id, _organiser(request, tournament_id))
    messages.success(request, _("The tournament is called off."))
    return redirect("tournaments")


@require_safe
@never_cache
def deal_results(request: HttpRequest, tournament_id: str, position: str) -> HttpResponse:
    """Everyone's result at one deal, which leads to the replays for those who may see them."""
    found, number = (
        find_tournament(tournament_id, request.user.pk),
        attempts.read_position(position),
    )
    attempts.require_deal(found, number)
    own = attempts.own_deals(found, request.user.pk)[number - 1]
    is_over = found.status_at(days.now()) is TournamentStatus.FINISHED
    games = queries.games_at(found, number).select_related("player")
    games = games.defer("deal", "board", "history")
    context = {
        "tournament": found,
        "position": number,
        "positions": range(1, found.deal_count + 1),
        "games": Paginator(games, GAMES_A_PAGE).get_page(request.GET.get("page")),
        # Each replay decides for itself. This only spares the reader links that would be refused.
        "offers_replays": is_over or own.status is GameStatus.WON,
    }
    return render(request, "fricelle/tournaments/deal.html", context)


@require_safe
@never_cache
def screen(request: HttpRequest, tournament_id: str) -> HttpResponse:
    """The big screen, which shows nothing of whoever has opened it."""
    found = find_tournament(tournament_id, request.user.pk)
    context = _shared_context(request, found)
    rows = Standings(found).page(size=ROWS_ON_SCREEN).rows
    entrants = queries.entries_of(found).filter(player__is_active=True).select_related("player")
    context |= {
        "rows": rows,
        "times": {row.total_ms for row in rows},
        "newcomers": [] if rows else [*entrants.order_by("-pk")[:NEWCOMERS_ON_SCREEN]],
        "short_link": context["link"].partition("://")[2],
        "refresh_ms": 0 if found.is_settled else SCREEN_REFRESH_MS,
    }
    return render(request, "fricelle/tournaments/screen.html", context)


def _tournament_page(request: HttpRequest, found: Tournament) -> HttpResponse:
    viewer_id, with_flagged = request.user.pk, request.GET.get("all") == "true"
    after = _cursor(request)
    of_bots = request.GET.get("bots") == "true"
    page = Standings(found, with_flagged=with_flagged, of_bots=of_bots).page(after, viewer_id)
    listed = {row.player.pk for row in page.rows}
    around_you = [row for row in page.around_you if row.player.pk not in listed]
    deals = attempts.own_deals(found, viewer_id)
    context = _shared_context(request, found)
    has_begun = any(deal.status for deal in deals)
    is_organiser = not found.is_settled and queries.is_organiser(found, viewer_id)
    refresh_ms = max(LEAST_REFRESH_MS, REFRESH_MS_AN_ENTRANT * context["entrants"])
    context |= {
        "name_form": name_form(request),
        "page": page,
        "around_you": [] if viewer_id in listed else around_you,
        "own_row": next((row for row in page.around_you if row.player.pk == viewer_id), None),
        "times": {row.total_ms for row in (*page.rows, *around_you)},
        "filters": {"all": with_flagged, "bots": of_bots, "after": after},
        "has_bots": found.entries.filter(player__in=Player.objects.bots()).exists(),
        "deals": deals,
        "next_deal": attempts.next_deal(deals),
        "has_entered": has_begun or found.entries.filter(player=viewer_id or "").exists(),
        "is_organiser": is_organiser,
        "may_cancel": is_organiser and not found.attempts.exists(),
        "refresh_ms": 0 if found.is_settled else min(refresh_ms, LONGEST_REFRESH_MS),
    }
    return render(request, "fricelle/tournaments/tournament.html", context)


def _shared_context(request: HttpRequest, found: Tournament) -> dict[str, Any]:
    now = days.now()
    return {
        "tournament": found,
        "now": now,
        "status": found.status_at(now),
        # As durations, since the reader's own clock may be wrong.
        "opens_in_ms": (found.starts_at - now) // _MILLISECOND,
        "closes_in_ms": (found.ends_at - now) // _MILLISECOND,
        "is_closing": found.starts_at <= now
        and (found.ends_at - now).total_seconds() < found.time_limit_s,
        "time_limit": in_words(found.time_limit_s),
        "entrants": queries.entries_of(found).count(),
        "steps": _steps(Standings(found).podium()) if found.is_settled else [],
        "link": shareable_url(request, found.get_absolute_url()),
    }


def _steps(podium: list[EntryRow]) -> list[TrophyStep]:
    levels = ((rank, [*rows]) for rank, rows in groupby(podium, attrgetter("rank")))
    return [
        TrophyStep(rank, rows[:NAMES_ON_A_STEP], len(rows[NAMES_ON_A_STEP:]))
        for rank, rows in levels
    ]


def _cursor(request: HttpRequest) -> EntryCursor | None:
    try:
        return EntryCursor.parse(text) if (text := request.GET.get("after")) else None
    except ValueError:
        raise Http404 from None


def _player(request: HttpRequest, names: NameForm) -> Player:
    return named_player(request, names) if "name" in request.POST else ensure_player(request)


def _organiser(request: HttpRequest, tournament_id: str) -> Player:
    if player := current_player(request):
        return player
    find_tournament(tournament_id, None)
    raise ProblemError(Problem.NOT_ORGANISER)
