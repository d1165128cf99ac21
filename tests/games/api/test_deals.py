from urllib.parse import quote

import pytest

from tests.support.api import refusal

RANGE = "from 1 to 8,589,934,591"


def test_a_deal_is_its_number_and_columns(stranger):
    deal = stranger.get("/deals/1").json()
    assert (sorted(deal), deal["number"]) == (["columns", "number"], 1)
    assert deal["columns"][0] == ["JD", "KD", "2S", "4C", "3S", "6D", "6S"]


@pytest.mark.parametrize(("typed", "number"), [(" #11,982 ", 11982), (2**33 - 1, 2**33 - 1)])
def test_a_number_is_read_as_people_write_it(ann, typed, number):
    assert ann.get(f"/deals/{quote(str(typed))}").json()["number"] == number
    race = ann.post("/races", {"deal": typed}).json()
    assert (race["deal"], race["unwinnable"]) == (number, number == 11982)


@pytest.mark.parametrize("typed", [0, -1, 2**33, 10**30, "abc", 1.5, True, [1]])
def test_anything_else_is_answered_with_the_range(ann, typed):
    in_path = quote(str(typed))
    for response in (
        ann.get(f"/deals/{in_path}"),
        ann.get(f"/leaderboards/deals/freecell/{in_path}"),
        ann.post("/races", {"deal": typed}),
    ):
        assert refusal(response) == (400, "invalid")
        assert RANGE in response.json()["message"]
