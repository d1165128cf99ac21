import pytest
from django.core.management import CommandError, call_command

from server.accounts.models import Player
from tests.support.accounts import browser_of, new_account


def test_an_account_becomes_an_admin_a_moderator_and_a_player_while_signed_in(storage):
    browser = browser_of(new_account("Ann"))
    for role, *statuses in ("admin", 200, 200), ("moderator", 302, 200), ("player", 302, 403):
        call_command("set_role", "ANN", role)
        assert [browser.get(page).status_code for page in ("/admin/", "/moderation")] == statuses


def test_a_guests_name_is_refused(storage):
    Player.objects.create_guest("Gus")
    with pytest.raises(CommandError, match="must sign up first"):
        call_command("set_role", "Gus", "admin")
