"""While the day lasts, the number and others' cards reach only those who have won."""

from types import SimpleNamespace

import pytest
from django.test import Client

from games import solo
from games.deals import days
from games.freecell.rules import Rules
from games.models import Daily, Game
from games.race.calendar import ONE_DAY
from leaderboard.export import records_of
from server.accounts.models import Player
from tests.support.accounts import browser_of
from tests.support.api import Caller, refusal
from tests.support.archive import finish, set_clock
from tests.support.engine import age, expire, play, run_worker, running_race
from tests.support.reference import LONG_DEALS_LINE

ENDS = ("", "/json", "/notation")


def attempt(caller, actions_made):
    code = caller.post("/daily/attempt").json()["code"]
    age(code, 60_000)
    return code, play(code, caller.player, actions_made)


@pytest.fixture
def day(todays_deal):
    """A winner who has also played the number in every other way, and a player who gave up."""
    winner, loser = Caller.guest("Winner"), Caller.guest("Loser")
    line = LONG_DEALS_LINE
    codes, games = zip(attempt(winner, line), attempt(loser, [line[0], "resign"]), strict=True)
    others = [
        winner.post("/daily/practice").json()["code"],
        solo.start(winner.player, Rules(), todays_deal).code,
        running_race(winner.player, loser.player, deal=todays_deal, open_boards=True),
    ]
    for code in others:
        age(code, 60_000)
    wins = [games[0], *(play(code, winner.player, line) for code in others)]
    play(others[-1], loser.player, ["resign"])
    run_worker()
    return SimpleNamespace(
        winner=winner, loser=loser, codes=[*codes, *others], wins=wins, lost_game=games[1]
    )


def everything_readable(day, player):
    client = Client()
    if player:
        client.force_login(player)
    people = [day.winner.player.pk, day.loser.player.pk]
    shared = [f"leaderboards/daily/{days.today()}", "leaderboards/streaks"]
    shared += [f"players/{each}" for each in people]
    pages = ["", "daily", "leaderboards", "replays", "replays?order=best", *shared]
    pages += [f"r/{code}{end}" for code in day.codes for end in ("", "?watch", "/replay")]
    pages += [f"replay/{game}{end}" for game in (*day.wins, day.lost_game) for end in ENDS]
    routes = [*shared, *(f"players/{each}/games" for each in people)]
    routes += [f"races/{code}" for code in day.codes]
    routes += [f"games/{game}" for game in (*day.wins, day.lost_game)]
    paths = [f"/{page}" for page in pages] + [f"/api/v1/{route}" for route in routes]
    return {path: client.get(path).text for path in paths}


@pytest.mark.parametrize("is_archived", [False, True], ids=["live", "long past"])
def test_the_number_reaches_no_stranger_and_no_loser(day, todays_deal, is_archived):
    if is_archived:
        for code in day.codes:
            expire(code)
    for player in None, day.loser.player:
        texts = everything_readable(day, player)
        assert [path for path, text in texts.items() if str(todays_deal) in text] == []
    assert str(todays_deal) not in str(records_of(day.loser.player))
    assert str(todays_deal) in everything_readable(day, day.winner.player)[f"/r/{day.codes[1]}"]


def test_others_cards_and_moves_are_for_winners_only(day):
    for caller in Caller(), day.loser:
        for game in day.wins:
            assert refusal(caller.get(f"/games/{game}")) == (403, "daily_hidden")
        for code in day.codes:
            assert all("board" not in seat for seat in caller.get(f"/races/{code}").json()["seats"])
    assert len(day.loser.get(f"/games/{day.lost_game}").json()["history"]) == 2
    assert day.winner.get(f"/games/{day.lost_game}").status_code == 200


def test_no_ghost_or_challenge_gives_the_cards_away(day, client):
    assert refusal(day.loser.post(f"/games/{day.wins[0]}/race")) == (403, "daily_hidden")
    assert client.post(f"/r/{day.codes[-1]}/late").status_code == 403
    client.force_login(day.winner.player)
    assert client.post(f"/replay/{day.wins[0]}/challenge").status_code == 403
    own = day.winner.post(f"/games/{day.wins[0]}/race").json()["code"]
    assert day.loser.get(f"/races/{own}/ghosts").json() == {"ghosts": []}


def test_a_win_in_practice_opens_it_at_once_without_waiting_for_the_archive(day, todays_deal):
    code = day.loser.post("/daily/practice").json()["code"]
    game_id = play(code, day.loser.player, LONG_DEALS_LINE)
    assert not Game.objects.filter(pk=game_id).exists()
    assert day.loser.get(f"/games/{day.wins[0]}").json()["deal"] == todays_deal


def test_a_winner_sees_each_game_on_a_profile_under_its_own_deal(day, todays_deal, client):
    finish(day.loser.player, None, number=4242)
    client.force_login(day.winner.player)
    page = client.get(f"/players/{day.loser.player.pk}").text
    assert (page.count(f"#{todays_deal}"), page.count("#4242")) == (2, 1)


def test_an_hour_after_midnight_it_opens_to_everyone(day, todays_deal, monkeypatch):
    tomorrow = days.today() + ONE_DAY
    monkeypatch.setattr(days, "today", lambda: tomorrow)
    set_clock(monkeypatch, f"{tomorrow}T00:59:59")
    assert {Caller().get(f"/games/{game}").status_code for game in day.wins} == {403}
    set_clock(monkeypatch, f"{tomorrow}T01:00")
    assert {Caller().get(f"/games/{game}").json()["deal"] for game in day.wins} == {todays_deal}


def test_looking_at_the_daily_shows_no_card_and_draws_nothing(storage, client):
    page = client.get("/daily")
    assert "One attempt. The clock does not pause." in page.text
    assert page.context["opening"] == {"snapshot": None}
    assert not Daily.objects.exists()


def test_the_admin_keeps_the_number_from_staff_until_it_is_unsealed(day, todays_deal, monkeypatch):
    Player.objects.filter(pk=day.loser.player.pk).update(is_staff=True, is_superuser=True)
    staff = browser_of(day.loser.player)
    pages = ["game/", *(f"game/{game}/change/" for game in (*day.wins, day.lost_game))]
    pages += [f"race/{code}/change/" for code in day.codes]

    def telling():
        return [p for p in pages if str(todays_deal) in staff.get(f"/admin/games/{p}").text]

    assert telling() == []
    monkeypatch.setattr(days, "sealed", lambda: {days.today() + ONE_DAY})
    assert telling() == pages
