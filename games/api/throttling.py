from typing import Any

from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from games.limits import CHANGES


class ChangesThrottle(BaseThrottle):
    """Limits each player's changes, since a change to a race is sent on to its whole room."""

    def allow_request(self, request: Request, view: Any) -> bool:
        if request.method not in SAFE_METHODS and request.user.pk:
            CHANGES.require(request.user.pk)
        return True
