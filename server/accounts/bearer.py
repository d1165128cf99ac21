"""`Authorization: Bearer TOKEN`, as programs send it to both the API and the socket."""

from server.accounts.models import Player, Token
from server.accounts.visits import note_visit


class BadTokenError(Exception):
    pass


def bearer_token(authorization: str) -> str | None:
    """Return the token in the header, or None under another scheme, such as a proxy's Basic."""
    scheme, _, token = authorization.strip().partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def bearer_of(token: str) -> Player:
    """Return the token's player, and note their visit. Raises BadTokenError."""
    player = Token.objects.owner(token)
    if player is None:
        raise BadTokenError
    note_visit(player)
    return player
