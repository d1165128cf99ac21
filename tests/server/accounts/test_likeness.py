import sys
import unicodedata

import pytest
from django.contrib.auth import authenticate
from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils.translation import override

from server.accounts.likeness import case_key, look_key
from server.accounts.models import Player
from server.accounts.names import generate_name
from tests.support.accounts import PASSWORD, new_account

pytestmark = pytest.mark.usefixtures("storage")


@pytest.mark.parametrize(
    ("owned", "alike"),
    [
        ("Ann", "aNN"),
        ("Ann", "Ａｎｎ"),
        ("Ann", "\u0410nn"),
        ("Ann", "A\u200bn\ufe0fn\u3164"),
        ("Ann Lee", "AnnLee"),
        ("Bill", "BiII"),
        ("Bill", "bi11"),
        ("Bob", "B0B"),
        ("MARY", "rnar\u0443"),
        ("Hanna", "\u041danna"),
        ("Straße", "STRASSE"),
        ("Нина", "нИНА"),
        ("Νίκος", "νίκοσ"),
        ("Åse", "a\u030ase"),
        ("lol", "\u05d5o\u05d5"),
        ("Ann", "Ann\U0001d159"),
        ("Ann", "Ann\ufffc"),
        ("Ann\ufffc", "Ann"),
        ("Ann", "A\u2065n\ufff0n\U000e0080"),
        ("Ann", "Ann\ue000\U0010ffff"),
        ("Ann", "A\U00011d45nn\U00011d97"),
        ("Ann", "A\u2d7fn\U00016fe4n\U00013441\u2800"),
        ("Jim", "j\u0307i\u0307m"),
        ("José", "José\u0301"),
        ("ស្រី", "ស្\u17d2រី\u17d2"),
    ],
)
def test_nobody_takes_the_like_of_an_accounts_name(owned, alike):
    new_account(owned)
    with pytest.raises(ValidationError, match="looks like it"):
        new_account(alike)
    with pytest.raises(ValidationError, match="looks like it"):
        Player.objects.create_guest().rename(alike)


def test_different_names_stay_apart():
    names = ["Ann", "Anna", "Avv", "Åse", "Ase", "Bjørn", "Bjorn", "李", "王", "🙂", "🙃", "ﷺ" * 40]
    assert [Player.objects.get_by_natural_key(new_account(n).name).name for n in names] == names


@pytest.mark.parametrize(
    ("one", "other"),
    [("ស្រី", "សរី"), ("Ann", "Ann🙂"), ("Ann", "Ann\U0001fae9"), ("Zan", "Żan"), ("Lê", "Lễ")],
)
def test_what_is_drawn_tells_names_apart(one, other):
    assert look_key(one) != look_key(other)


def test_no_control_format_or_space_tells_names_apart():
    shapeless = "".join(
        character
        for character in map(chr, range(sys.maxunicode + 1))
        if unicodedata.category(character) in {"Cc", "Cf", "Co", "Zs", "Zl", "Zp"}
    )
    assert look_key(f"A{shapeless}nn") == look_key("Ann")


@pytest.mark.parametrize(
    ("name", "cause"),
    [("Ann (b\ufffcot)", "adds that"), ("Brave Otter\U0001d159", "for guests")],
)
def test_nothing_unseen_hides_a_reserved_name(name, cause):
    with pytest.raises(ValidationError, match=cause):
        new_account(name)


def test_the_database_decides_between_two_who_both_passed_the_check():
    new_account("Bill")
    with pytest.raises(ValidationError, match="looks like it"):
        Player.objects.create(name="BiII", username="BiII")
    assert Player.objects.count() == 1


@pytest.mark.parametrize("language", ["en", "nb"])
def test_no_account_can_own_a_generated_name(language):
    with override(language):
        name = generate_name()
    with pytest.raises(ValidationError, match="kept for guests"):
        new_account(name.upper())


def test_an_account_may_respell_its_name_and_frees_the_one_it_leaves():
    ann = new_account("Ann")
    ann.change_username("ANN")
    ann.change_username("Anne")
    assert Player.objects.get_by_natural_key("anne") == ann
    assert new_account("Ann") != ann


def test_a_guest_keeps_the_name_it_had_first():
    guest = Player.objects.create_guest("Ann")
    new_account("Ann")
    guest.rename("Ann")
    assert (guest.name, guest.is_account) == ("Ann", False)


def test_createsuperuser_obeys_the_rules():
    new_account("Bill")
    with pytest.raises(CommandError, match="looks like it"):
        call_command("createsuperuser", username="BiII", interactive=False)


@pytest.fixture
def upgraded_accounts(transactional_db):
    """The names of accounts, oldest first, that were stored when each had a key of its own."""
    names = ["Ann\ufffc", "Ann", "Bo\U0001d159", "Bo\ufffc", "Cy\ue000"]
    before = [("accounts", "0003_bots")]
    executor = MigrationExecutor(connection)
    try:
        executor.migrate(before)
        players = executor.loader.project_state(before).apps.get_model("accounts.Player").objects
        for number, name in enumerate(names):
            players.create(
                id=f"player{number:06}",
                name=name,
                username=name,
                password=make_password(PASSWORD),
                case_key=case_key(name),
                look_key=look_key(name) if name.isascii() else f"earlier key {number}",
            )
    finally:
        call_command("migrate", verbosity=0)
    return names


def test_an_upgrade_keeps_every_account_and_guards_its_name(upgraded_accounts):
    for name in upgraded_accounts:
        assert authenticate(username=name, password=PASSWORD).name == name
    holders = Player.objects.exclude(look_key=None).order_by("pk")
    assert [holder.name for holder in holders] == ["Ann", "Bo\U0001d159", "Cy\ue000"]
    for name in ("Ann\u200b", "Bo", "Cy"):
        with pytest.raises(ValidationError, match="looks like it"):
            Player.objects.create_guest().rename(name)


def test_an_account_that_now_looks_like_another_can_change_its_password(upgraded_accounts):
    account = Player.objects.get_by_natural_key(upgraded_accounts[0])
    account.set_password("another long password")
    account.save()
    assert authenticate(username=account.username, password="another long password") == account
