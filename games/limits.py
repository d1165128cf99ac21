"""How often one caller may ask for what is costly."""

from django.http import HttpRequest

from games.problems import RateLimitedError
from server.accounts.throttling import Allowance

# With the light on, a fast player asks after each of three moves a second.
HINTS = Allowance("hints", attempts=40, window_s=5)
REVIEWS = Allowance("reviews", attempts=10, window_s=30)


def spend(allowance: Allowance, request: HttpRequest) -> None:
    """A player's own, or for a stranger their address's. Raises RateLimitedError."""
    if wait_s := allowance.spend(request.user.pk or request.META.get("REMOTE_ADDR", "")):
        raise RateLimitedError(wait_s)
