"""An address leads to what it showed, however it was written or come back to."""

import pytest

from games import solo
from games.daily import challenge
from games.freecell.rules import Rules
from tests.support.engine import expire, play, run_worker


@pytest.mark.parametrize("path", ["/rules", "/deal/617", "/daily", "/account/sign-in", "/r/ACDEFH"])
def test_a_slash_at_the_end_leads_to_the_page(client, path):
    answer = client.get(f"{path}/?variant=bakers")
    assert (answer.status_code, answer.url) == (301, f"{path}?variant=bakers")


@pytest.mark.parametrize("path", ["/nowhere/", "//example.org/", "/api/v1/deals/1/"])
def test_but_not_to_nowhere_or_another_site(client, path):
    assert client.get("/", PATH_INFO=path).status_code == 404


def shown(answer):
    opening = answer.context["opening"]
    return opening["snapshot"]["race"]["code"] if "snapshot" in opening else None


def test_practice_opens_the_dailys_game_and_not_a_newer_one(host, host_client):
    play(challenge.attempt(host).code, host, ["resign"])
    practice = challenge.practise(host)
    solo.start(host, Rules(), 617)
    assert shown(host_client.post("/daily/practice", follow=True)) == practice.code


def test_an_ended_game_comes_back_to_its_player_alone(client, host, host_client):
    code = solo.start(host, Rules(), 617).code
    address = f"/?game={play(code, host, ['resign'])}"
    run_worker()
    expire(code)
    assert (shown(host_client.get(address)), shown(client.get(address))) == (code, None)


@pytest.mark.parametrize(("device", "display"), [("iPhone", "browser"), ("Android", "standalone")])
def test_an_iphones_home_screen_opens_safari_and_so_keeps_the_player(client, device, display):
    answer = client.get("/manifest.webmanifest", headers={"User-Agent": f"Mozilla/5.0 ({device})"})
    assert (answer.json()["display"], "User-Agent" in answer["Vary"]) == (display, True)
