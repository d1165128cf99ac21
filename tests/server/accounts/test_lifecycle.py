import pytest
from django.core.exceptions import ValidationError

from server.accounts import lifecycle
from server.accounts.bearer import bearer_of
from server.accounts.models import Player, Token
from server.accounts.signals import player_changed, players_merged
from tests.support.accounts import PASSWORD, browser_of, new_account

pytestmark = pytest.mark.usefixtures("storage")


@pytest.fixture
def heard():
    events = []

    def hear(player=None, guest=None, account=None, **kwargs):
        events.append(player.name if player else (guest, account))

    player_changed.connect(hear)
    players_merged.connect(hear)
    yield events
    player_changed.disconnect(hear)
    players_merged.disconnect(hear)


def test_every_change_is_announced(heard):
    guest, other = Player.objects.create_guest(), Player.objects.create_guest()
    guest.rename("Ann")
    ann = lifecycle.sign_up(guest, "Anne", PASSWORD)
    lifecycle.merge(other, into=ann)
    lifecycle.hide_name(ann)
    neutral = ann.name
    lifecycle.restore_name(ann)
    lifecycle.erase(ann)
    assert heard == ["Ann", "Anne", (other, ann), neutral, "Anne", "Deleted player"]


def test_a_chain_of_merges_is_flattened_and_tokens_stop_short_of_an_account():
    first, second = Player.objects.create_guest(), Player.objects.create_guest()
    ann, secret = new_account(), Token.objects.issue(first)
    lifecycle.merge(first, into=second)
    assert bearer_of(secret) == second
    lifecycle.merge(second, into=ann)
    assert set(ann.merged_guests.filter(is_active=False)) == {first, second}
    assert Token.objects.owner(secret) is None


def test_a_guest_is_merged_only_once_and_an_account_never():
    guest, ann, bob = Player.objects.create_guest(), new_account(), new_account("Bob")
    stale = Player.objects.get(pk=guest.pk)
    lifecycle.merge(guest, into=ann)
    lifecycle.merge(stale, into=bob)
    lifecycle.merge(ann, into=bob)
    assert list(Player.objects.exclude(merged_into=None).values_list("pk", "merged_into")) == [
        (guest.pk, ann.pk)
    ]


def test_the_admin_hides_a_name_and_shows_it_again():
    admin, rude = browser_of(Player.objects.create_superuser("root")), new_account("Rude")

    def act(action):
        admin.post("/admin/accounts/player/", {"action": action, "_selected_action": rude.pk})
        rude.refresh_from_db()

    act("hide_names")
    act("hide_names")
    assert rude.name != "Rude"
    assert Player.objects.get_by_natural_key("Rude") == rude
    with pytest.raises(ValidationError, match="hidden"):
        rude.rename("Rude")
    act("restore_names")
    assert (rude.name, rude.hidden_name) == ("Rude", "")


def test_signing_up_does_not_bring_back_a_hidden_name():
    guest = Player.objects.create_guest("Rude")
    lifecycle.hide_name(guest)
    neutral = guest.name
    assert lifecycle.sign_up(guest, "Rude", PASSWORD).name == neutral
