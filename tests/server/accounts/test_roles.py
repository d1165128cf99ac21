import pytest
from django.core.management import CommandError, call_command

from server.accounts.models import Player
from tests.support.accounts import browser_of, new_account


def test_an_account_becomes_an_admin_and_a_player_again_while_signed_in(storage):
    browser = browser_of(new_account("Ann"))
    for role, status in ("admin", 200), ("player", 302):
        call_command("set_role", "ANN", role)
        assert browser.get("/admin/games/game/").status_code == status


def test_a_guests_name_is_refused(storage):
    Player.objects.create_guest("Gus")
    with pytest.raises(CommandError, match="must sign up first"):
        call_command("set_role", "Gus", "admin")
