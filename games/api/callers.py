"""Who is calling the API, and how often they may change something."""

from typing import Any

from rest_framework.authentication import BaseAuthentication
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from games.limits import CHANGES
from games.problems import Problem, ProblemError
from server.accounts.bearer import BadTokenError, bearer_of, bearer_token
from server.accounts.models import Player


class BearerAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[Player, None] | None:
        token = bearer_token(request.headers.get("Authorization", ""))
        if token is None:
            return None
        try:
            return bearer_of(token), None
        except BadTokenError:
            raise ProblemError(Problem.BAD_TOKEN) from None


def caller(request: Request) -> Player:
    if not isinstance(request.user, Player):
        raise ProblemError(Problem.NOT_SIGNED_IN)
    return request.user


class ChangesThrottle(BaseThrottle):
    """Limits each player's changes, since a change to a race is sent on to its whole room."""

    def allow_request(self, request: Request, view: Any) -> bool:
        if request.method not in SAFE_METHODS and request.user.pk:
            CHANGES.require(request.user.pk)
        return True
