"""Refusals as pages that say what to do next."""

import logging
from http import HTTPStatus

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from rest_framework.exceptions import ValidationError

from games.explanations import explain
from games.outages import OUTAGE
from games.problems import Problem, ProblemError
from server.accounts.throttling import LimitReachedError

logger = logging.getLogger(__name__)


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
            # The address named a board that there cannot be.
            return error_page(request, first_fault(error.detail), HTTPStatus.NOT_FOUND)
        if isinstance(error, LimitReachedError):
            response = _refusal(request, ProblemError(Problem.RATE_LIMITED))
            response["Retry-After"] = error.wait_s
            return response
        return _refusal(request, error) if isinstance(error, ProblemError) else None


def _refusal(request: HttpRequest, error: ProblemError) -> HttpResponse:
    explanation, status = explain(error), error.problem.http_status
    if not request.accepts("text/html"):
        return JsonResponse(explanation, status=status)
    return error_page(request, explanation["message"], status)


def error_page(request: HttpRequest, message: str, status: HTTPStatus) -> HttpResponse:
    context = {"message": message, "status": status}
    if status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        # Without the request, since looking up its player may be the very thing that failed.
        return HttpResponse(render_to_string("fricelle/error.html", context), status=status)
    return render(request, "fricelle/error.html", context, status=status)


def first_fault(detail: object) -> str:
    if isinstance(detail, dict | list):
        return first_fault(next(iter(detail.values() if isinstance(detail, dict) else detail)))
    return str(detail)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_page(request, _("There is no page at this address."), HTTPStatus.NOT_FOUND)


def server_error(request: HttpRequest) -> HttpResponse:
    message = _("Something went wrong on our side. Your games are safe; try again.")
    return error_page(request, message, HTTPStatus.INTERNAL_SERVER_ERROR)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = _("Fricelle needs cookies to know you. Allow them, reload the page and try again.")
    return error_page(request, message, HTTPStatus.FORBIDDEN)
