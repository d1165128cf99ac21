"""Every refusal as `{"code", "message"}`."""

import logging
from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from rest_framework import exceptions
from rest_framework.response import Response

from games.explanations import explain
from games.freecell.refusals import IllegalMoveError
from games.outages import OUTAGE
from games.problems import Problem, ProblemError
from server.accounts.throttling import LimitReachedError

logger = logging.getLogger(__name__)

_HEADERS = {
    HTTPStatus.UNAUTHORIZED: {"WWW-Authenticate": "Bearer"},
    HTTPStatus.SERVICE_UNAVAILABLE: {"Retry-After": "1"},
}


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, OUTAGE):
        logger.warning("Storage is unavailable: %s", error)
        error = ProblemError(Problem.UNAVAILABLE)
    elif isinstance(error, exceptions.NotAuthenticated):
        error = ProblemError(Problem.NOT_SIGNED_IN)

    if isinstance(error, ProblemError):
        status = error.problem.http_status
        return Response(explain(error), status, headers=_HEADERS.get(status))
    if isinstance(error, LimitReachedError):
        body = explain(ProblemError(Problem.RATE_LIMITED))
        return Response(
            body, HTTPStatus.TOO_MANY_REQUESTS, headers={"Retry-After": str(error.wait_s)}
        )
    if isinstance(error, IllegalMoveError):
        return Response(explain(error), HTTPStatus.BAD_REQUEST)
    if isinstance(error, exceptions.APIException):
        fault = {"code": error.default_code, "message": _flatten(error.detail)}
        return Response(fault, error.status_code)
    return None


@csrf_exempt
def no_such_route(request: HttpRequest) -> JsonResponse:
    return JsonResponse(explain(ProblemError(Problem.NO_SUCH_ROUTE)), status=HTTPStatus.NOT_FOUND)


def _flatten(detail: object) -> str:
    if isinstance(detail, dict):
        return " ".join(f"{field}: {_flatten(faults)}" for field, faults in detail.items())
    if isinstance(detail, list):
        return " ".join(map(_flatten, detail))
    return str(detail)
