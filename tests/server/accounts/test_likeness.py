import pytest
from django.core.exceptions import ValidationError
from django.core.management import CommandError, call_command
from django.utils.translation import override

from server.accounts.models import Player
from server.accounts.names import generate_name
from tests.support.accounts import new_account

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
    ann.rename("ANN")
    ann.rename("Anne")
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
