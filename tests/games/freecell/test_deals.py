import pytest

from games.freecell import winnable
from games.freecell.deals import LAST_DEAL, NoSuchDealError, deal, parse_deal_number
from games.freecell.rules import Variant
from tests.support.reference import DEALS


@pytest.mark.parametrize("known", DEALS, ids=lambda known: known["deal"])
def test_deals_match_the_reference(known):
    assert deal(known["deal"]).to_data()["columns"] == known["columns"]


@pytest.mark.parametrize("number", [0, -1, 2**33])
def test_numbers_out_of_range_are_told_the_range(number):
    with pytest.raises(NoSuchDealError, match="1 to 8,589,934,591"):
        deal(number)


@pytest.mark.parametrize(
    "text",
    ["11982", " #11,982 ", "# 11982", "11 982", "11\u00a0982", "11.982", "011982", "１１９８２"],
)
def test_a_number_is_read_as_people_write_it(text):
    assert parse_deal_number(text) == 11982


@pytest.mark.parametrize(
    "text", ["", "abc", "0", "-1", "−1", "1.5", "1,2", "1e3", "2³³", str(2**33), "9" * 5000]
)
def test_other_text_is_refused(text):
    with pytest.raises(NoSuchDealError):
        parse_deal_number(text)


def test_the_last_deal_can_be_typed():
    assert parse_deal_number("8,589,934,591") == LAST_DEAL


def test_a_lost_deal_is_never_drawn(monkeypatch):
    draws = iter([11981, 146691, 616])
    monkeypatch.setattr(winnable.secrets, "randbelow", lambda _: next(draws))
    assert winnable.draw_winnable(Variant.FREECELL) == 617


def test_bakers_game_draws_only_proven_deals():
    drawn = {winnable.draw_winnable(Variant.BAKERS) for _ in range(200)}
    assert len(drawn) > 150
    assert max(drawn) <= winnable.LISTS_SETTLED
    assert not any(winnable.is_known_lost(Variant.BAKERS, number) for number in drawn)


def test_being_lost_belongs_to_the_variant():
    assert winnable.is_known_lost(Variant.FREECELL, 11982)
    assert not winnable.is_known_lost(Variant.RELAXED, 11982)
    assert not winnable.is_known_lost(Variant.BAKERS, winnable.LISTS_SETTLED + 1)
