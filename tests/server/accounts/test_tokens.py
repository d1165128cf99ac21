import pytest

from server.accounts.bearer import BadTokenError, bearer_of, bearer_token
from server.accounts.models import Player, Token

pytestmark = pytest.mark.usefixtures("db")


def test_nothing_that_is_stored_works_as_the_token():
    player = Player.objects.create_guest()
    secret = Token.objects.issue(player)
    assert bearer_of(secret) == player
    for stored in map(str, Token.objects.values_list().get()):
        assert secret not in stored
        with pytest.raises(BadTokenError):
            bearer_of(stored)


def test_a_deactivated_players_token_stops_working():
    secret = Token.objects.issue(Player.objects.create_guest())
    Player.objects.update(is_active=False)
    with pytest.raises(BadTokenError):
        bearer_of(secret)


@pytest.mark.parametrize(
    ("header", "token"),
    [
        ("Bearer abc", "abc"),
        ("bearer  abc ", "abc"),
        ("Bearer", ""),
        ("Basic abc", None),
        ("", None),
    ],
)
def test_only_the_bearer_scheme_is_ours(header, token):
    assert bearer_token(header) == token
