import pytest

from server.accounts.models import Player

JSON = {"headers": {"Accept": "application/json"}}


def test_only_a_press_makes_a_guest_and_sets_the_page_waiting(client):
    assert "data-pressed" not in client.get("/quick").text
    assert client.get("/quick/offers", **JSON).json()["code"] == "not_signed_in"
    assert not Player.objects.exists()

    assert "data-pressed" in client.post("/quick", follow=True).text
    assert Player.objects.count() == 1
    assert "data-pressed" not in client.get("/quick").text
    assert client.get("/quick/offers", **JSON).json() == {"bot": None, "ghost": None}


@pytest.mark.parametrize(
    ("offer", "code"),
    [("bot/warp", "no_such_route"), ("bot/fast", "solver_away"), ("ghost/x", "no_such_game")],
)
def test_an_offer_that_cannot_be_had_says_why(host_client, offer, code):
    assert host_client.post(f"/quick/{offer}", **JSON).json()["code"] == code
