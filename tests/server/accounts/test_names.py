import pytest
from django.core.exceptions import ValidationError

from server.accounts.names import clean_name, generate_name


@pytest.mark.parametrize("name", ["<script>", "Bjørn Åsen", "👩‍👩‍👧", "مريم", "李", "x" * 40])
def test_a_name_is_kept_as_typed(name):
    assert clean_name(name) == name


def test_white_space_and_accents_are_tidied():
    assert clean_name("  A\u030ase \n Li ") == "Åse Li"


@pytest.mark.parametrize(
    ("typed", "kept"),
    [("\u200fn\u200fn\u061cA", "nnA"), ("\u200eה\u3164נ\U0001d159ד", "הנד")],
)
def test_nothing_unseen_can_reorder_a_name(typed, kept):
    assert clean_name(typed) == kept


@pytest.mark.parametrize("name", ["\U0001fae9", "Ann \uf8ff", "علی\u200cرضا"])
def test_new_emoji_private_pictures_and_joiners_are_kept(name):
    assert clean_name(name) == name


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        (" ", "visible"),
        ("\u200b\u3164", "visible"),
        ("\ufffc\U0001d159", "visible"),
        ("\u2065\ue000", "visible"),
        ("a\0", "control"),
        ("\u202eAnn", "control"),
        ("\ud800", "control"),
        ("x" * 41, "at most 40"),
    ],
)
def test_a_refusal_names_its_cause(name, cause):
    with pytest.raises(ValidationError, match=cause):
        clean_name(name)


def test_generated_names_vary_and_would_be_accepted():
    names = {generate_name() for _ in range(50)}
    assert len(names) > 1
    assert set(map(clean_name, names)) == names
