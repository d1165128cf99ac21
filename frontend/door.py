"""The door of a private site, which is all that a stranger sees of it."""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from http import HTTPStatus

from django import forms
from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import Resolver404, resolve, reverse
from django.utils.cache import add_never_cache_headers, patch_cache_control
from django.utils.crypto import constant_time_compare
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from frontend.views.errors import explain_wait
from games import models
from games.clubs.queries import find_invitation
from games.explanations import explain
from games.outages import OUTAGE
from games.problems import Problem, ProblemError
from games.race.codes import read_code
from games.rooms.queries import current_race, follow_code
from server.accounts import admission
from server.accounts.bearer import bearer_token
from server.accounts.models import Handover
from server.accounts.throttling import DOOR_GUESSES, LimitReachedError, address_of
from server.accounts.visits import current_player

logger = logging.getLogger(__name__)

# In the session, so that a player's admission is written once and not on each request.
_NOTED = "admitted_under"


class DoorForm(forms.Form):
    password = forms.CharField(
        label=gettext_lazy("The site’s password, or a race’s code"),
        widget=forms.PasswordInput({"autofocus": True, "autocomplete": "off"}),
    )


class DoorMiddleware:
    """Answers a stranger with the door, unless they have come by an invitation."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        if not settings.SITE_PASSWORD:
            raise MiddlewareNotUsed
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        token = bearer_token(request.headers.get("Authorization", ""))
        if request.path in ("/healthz", reverse("door")) or _is_prometheus(request, token):
            return self.get_response(request)
        try:
            is_let_in = (
                _has_come_in(request) if token is None else admission.is_admitted_token(token)
            )
        except LimitReachedError as error:
            return _too_many(request, error.wait_s)
        except OUTAGE as error:
            logger.warning("Storage is unavailable: %s", error)
            return _refusal(request, Problem.UNAVAILABLE)
        if not is_let_in:
            return _refusal(request, Problem.SITE_PRIVATE)
        response = self.get_response(request)
        # A proxy's cache must not give a stranger what it has kept for someone else.
        patch_cache_control(response, private=True)
        if token is None and response.status_code < HTTPStatus.INTERNAL_SERVER_ERROR:
            _remember(request, response)
        return response


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@sensitive_post_parameters()
def door(request: HttpRequest) -> HttpResponse:
    """Take the site's password or a room's code, and lead on to where the visitor was going."""
    if request.method != "POST" or not settings.SITE_PASSWORD:
        return redirect("home")
    form = DoorForm(request.POST)
    if not form.is_valid():
        return _door_page(request, form)
    given = form.cleaned_data["password"]
    try:
        if not _guess(request, lambda: admission.is_password(given) or _is_live_room(given)):
            form.add_error("password", _("That is neither the password nor an open race’s code."))
            return _door_page(request, form)
    except LimitReachedError as error:
        return _too_many(request, error.wait_s)
    is_password = admission.is_password(given)
    response = redirect(_way_on(request)) if is_password else redirect("room", read_code(given))
    admission.set_cookie(response)
    return response


def _is_prometheus(request: HttpRequest, token: str | None) -> bool:
    is_its_token = bool(token) and constant_time_compare(token or "", settings.METRICS_TOKEN)
    return request.path == "/metrics" and is_its_token


def _has_come_in(request: HttpRequest) -> bool:
    """Return whether a browser has been let in, or is being so now. Raises LimitReachedError."""
    if admission.has_cookie(request.COOKIES):
        return True
    if request.user.pk and admission.admitted_players().filter(pk=request.user.pk).exists():
        return True
    is_valid = _invitation_in(request)
    return is_valid is not None and _guess(request, is_valid)


def _invitation_in(request: HttpRequest) -> Callable[[], bool] | None:
    """Return the check of the invitation that the address carries, if it carries one."""
    with suppress(Resolver404):
        match = resolve(request.path_info.rstrip("/"))
        if match.url_name == "room":
            return partial(_is_live_room, match.kwargs["code"])
        if match.url_name == "club-invitation":
            return partial(_is_club_invitation, match.kwargs["invite"])
        if match.url_name == "take-over":
            return partial(_is_handover_of_an_admitted_player, match.kwargs["secret"])
        if match.url_name == "daily" and "invite" in request.GET:
            return partial(_is_club_invitation, request.GET["invite"])
    return None


def _guess(request: HttpRequest, lets_in: Callable[[], bool]) -> bool:
    """Try a guess. It is counted only if it names nothing, since a hall shares one address."""
    address = address_of(request)
    DOOR_GUESSES.require_one_left(address)
    try:
        return lets_in()
    except ProblemError:
        DOOR_GUESSES.spend(address)
        return False


def _is_live_room(code: str) -> bool:
    """Return whether the room takes newcomers, and was made under the present password.

    Raises ProblemError if there is no such race.
    """
    race = current_race(follow_code(code), viewer_id=None)
    room, set_at = race.room, admission.password_set_at()
    if not (room and set_at) or room.locked or room.is_private or race.finished_at is not None:
        return False
    return models.Race.objects.filter(pk=race.room_code, created_at__gte=set_at).exists()


def _is_club_invitation(invite: str) -> bool:
    """Raises ProblemError if it is no club's. None counts before it has been renewed."""
    find_invitation(invite)
    return admission.password_set_at() is not None


def _is_handover_of_an_admitted_player(secret: str) -> bool:
    """A guest who came by an invitation, and has lost their browser, never knew the password."""
    owner = Handover.objects.owner(secret)
    return owner is not None and admission.admitted_players().filter(pk=owner.pk).exists()


def _remember(request: HttpRequest, response: HttpResponse) -> None:
    if not admission.has_cookie(request.COOKIES):
        admission.set_cookie(response)
    # Only where the view has loaded the session anyway, which may have made its player just now.
    if request.session.accessed and (player := current_player(request)):
        noted = [player.pk, admission.fingerprint()]
        if request.session.get(_NOTED) != noted:
            admission.admit(player)
            request.session[_NOTED] = noted


def _way_on(request: HttpRequest) -> str:
    if request.path != reverse("door"):
        # A form's address may not answer a GET.
        return request.get_full_path() if request.method == "GET" else reverse("home")
    wanted = request.POST.get("next", "")
    is_ours = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None)
    return wanted if is_ours else reverse("home")


def _refusal(request: HttpRequest, problem: Problem) -> HttpResponse:
    explanation, status = explain(ProblemError(problem)), problem.http_status
    if request.path.startswith("/api/") or not request.accepts("text/html"):
        response: HttpResponse = JsonResponse(explanation, status=status)
        add_never_cache_headers(response)
    else:
        notice = "" if problem is Problem.SITE_PRIVATE else explanation["message"]
        response = _door_page(request, DoorForm(), notice, status)
    response["WWW-Authenticate"] = "Bearer"
    return response


def _too_many(request: HttpRequest, wait_s: int) -> HttpResponse:
    response = _door_page(request, DoorForm(), explain_wait(wait_s), HTTPStatus.TOO_MANY_REQUESTS)
    response["Retry-After"] = wait_s
    return response


def _door_page(
    request: HttpRequest, form: DoorForm, notice: str = "", status: int = HTTPStatus.UNAUTHORIZED
) -> HttpResponse:
    context = {"form": form, "notice": notice, "next": _way_on(request)}
    response = render(request, "fricelle/door.html", context, status=status)
    add_never_cache_headers(response)
    return response
