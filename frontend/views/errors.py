"""Refusals as pages that say what to do next."""

import logging
from http import HTTPStatus
from math import ceil
from typing import NamedTuple

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import is_valid_path, reverse
from django.utils.deprecation import MiddlewareMixin
from django.utils.encoding import escape_uri_path
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from rest_framework.exceptions import ValidationError

from games.clubs.queries import clubs_of
from games.explanations import ErrorData, explain
from games.outages import OUTAGE
from games.problems import Problem, ProblemError
from server.accounts.throttling import LimitReachedError

logger = logging.getLogger(__name__)

_NO_PAGE = gettext_lazy("There is no page at this address.")
_NEEDS_COOKIES = gettext_lazy(
    "Fricelle needs cookies to know you. Allow them, reload the page and try again."
)
_OF_CLUBS = (Problem.NO_SUCH_CLUB, Problem.NO_SUCH_INVITATION, Problem.BARRED_FROM_CLUB)


class WayOn(NamedTuple):
    """The link that an error's page offers in place of a game."""

    label: str
    address: str


class ProblemPagesMiddleware(MiddlewareMixin):
    # As the innermost, this keeps the others in one thread. Each hook would otherwise hop to it.
    async_capable = False

    def process_view(self, request: HttpRequest, *view_and_arguments: object) -> None:
        # The admin would look it up, and PostgreSQL raises on a NUL.
        is_admin = request.resolver_match and request.resolver_match.app_name == "admin"
        if is_admin and "%00" in request.get_full_path():
            raise Http404

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, OUTAGE):
            logger.warning("Storage is unavailable: %s", error)
            error = ProblemError(Problem.UNAVAILABLE)
        if isinstance(error, ValidationError):
            return _no_such_board(request, error)
        if isinstance(error, LimitReachedError):
            return _too_many(request, error.wait_s)
        if isinstance(error, ProblemError):
            return _refusal(request, _for_a_person(error), error.problem.http_status)
        return None


def _for_a_person(error: ProblemError) -> ErrorData:
    """Without the API's talk of tokens and routes."""
    reworded = {Problem.NOT_SIGNED_IN: _NEEDS_COOKIES, Problem.NO_SUCH_ROUTE: _NO_PAGE}
    if message := reworded.get(error.problem):
        return ErrorData(code=error.problem, message=str(message))
    return explain(error)


def _no_such_board(request: HttpRequest, error: ValidationError) -> HttpResponse:
    """The API reads addresses with the same code, whose words are for programmers."""
    field = next(iter(error.detail)) if isinstance(error.detail, dict) else None
    if field in (None, "number"):
        return error_page(request, first_fault(error.detail), HTTPStatus.NOT_FOUND)
    if field == "variant" and request.resolver_match:
        variant = request.resolver_match.kwargs["variant"]
        message = _("There is no game called “%(value)s” here.") % {"value": variant}
        return error_page(request, message, HTTPStatus.NOT_FOUND)
    if field == "after":
        message = _("This link to a later page of the board is broken.")
    else:
        message = _("“%(field)s” in the address has a value that this board does not know.")
        message %= {"field": field}
    way_on = WayOn(_("Show the board"), escape_uri_path(request.path))
    return error_page(request, message, HTTPStatus.NOT_FOUND, way_on)


def explain_wait(wait_s: int) -> str:
    message = _("That is too many in a short time. Try again in %(minutes)s\xa0min.")
    return message % {"minutes": ceil(wait_s / 60)}


def _too_many(request: HttpRequest, wait_s: int) -> HttpResponse:
    explanation = ErrorData(code=Problem.RATE_LIMITED, message=explain_wait(wait_s))
    response = _refusal(request, explanation, HTTPStatus.TOO_MANY_REQUESTS)
    response["Retry-After"] = wait_s
    return response


def _refusal(request: HttpRequest, explanation: ErrorData, status: HTTPStatus) -> HttpResponse:
    if not request.accepts("text/html"):
        return JsonResponse(explanation, status=status)
    is_of_clubs = explanation["code"] in _OF_CLUBS and clubs_of(request.user.pk).exists()
    way_on = WayOn(_("Your clubs"), reverse("clubs")) if is_of_clubs else None
    return error_page(request, explanation["message"], status, way_on)


def error_page(
    request: HttpRequest, message: str, status: HTTPStatus, way_on: WayOn | None = None
) -> HttpResponse:
    context = {"message": message, "status": status, "way_on": way_on}
    if status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        # Without the request, since looking up its player may be the very thing that failed.
        return HttpResponse(render_to_string("fricelle/error.html", context), status=status)
    try:
        return render(request, "fricelle/error.html", context, status=status)
    except OUTAGE:
        message = explain(ProblemError(Problem.UNAVAILABLE))["message"]
        return error_page(request, message, HTTPStatus.SERVICE_UNAVAILABLE)


def first_fault(detail: object) -> str:
    if isinstance(detail, dict | list):
        return first_fault(next(iter(detail.values() if isinstance(detail, dict) else detail)))
    return str(detail)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    """An address that is right but for a slash at its end leads on to the page."""
    path = request.path.rstrip("/")
    if request.method in ("GET", "HEAD") and path != request.path and is_valid_path(path):
        query = request.META.get("QUERY_STRING")
        return redirect(escape_uri_path(path) + (f"?{query}" if query else ""), permanent=True)
    return error_page(request, str(_NO_PAGE), HTTPStatus.NOT_FOUND)


def server_error(request: HttpRequest) -> HttpResponse:
    message = _("Something went wrong on our side. Your games are safe; try again.")
    return error_page(request, message, HTTPStatus.INTERNAL_SERVER_ERROR)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    return error_page(request, str(_NEEDS_COOKIES), HTTPStatus.FORBIDDEN)
