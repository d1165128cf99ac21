import pytest
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains

from games.ghosts import actions
from games.ghosts.queries import results_of
from games.models import Game
from games.rooms import actions as race_actions
from games.store import race_store
from server.accounts.models import Player
from tests.support.accounts import browser_of
from tests.support.api import Caller, refusal
from tests.support.engine import age, expire, guests, lobby, play, run_worker, running_race
from tests.support.reference import LONG_DEAL, LONG_DEALS_LINE

pytestmark = pytest.mark.usefixtures("storage")


def finish(code, player, line=LONG_DEALS_LINE, after_ms=60_000):
    age(code, after_ms)
    game_id = play(code, player, line)
    run_worker()
    return game_id


def code_of(response):
    return response["Location"].removeprefix("/r/")


@pytest.fixture
def win():
    (ann,) = guests("Ann")
    game_id = finish(running_race(ann, deal=LONG_DEAL), ann, ["1a", "undo", *LONG_DEALS_LINE])
    return Game.objects.get(pk=game_id)


def test_a_ghost_has_the_recorded_pace_and_no_cards(win):
    expire(win.race_id)
    bo = Caller.guest("Bo")
    race = bo.post(f"/games/{win.pk}/race").json()
    assert (race["kind"], race["status"], race["deal"]) == ("ghost", "countdown", None)

    answer = bo.get(f"/races/{race['code']}/ghosts")
    (ghost,) = answer.json()["ghosts"]
    history = bo.get(f"/games/{win.pk}").json()["history"]
    assert [step["at_ms"] for step in ghost["steps"]] == [0] + [each["at_ms"] for each in history]
    assert [step["silhouette"]["cells"] for step in ghost["steps"][:3]] == [0, 1, 0]
    assert (ghost["steps"][-1]["home"], ghost["time_ms"]) == (52, win.time_ms)
    assertNotContains(answer, "foundations")


def test_a_ghost_race_ranks_but_is_never_a_first_sight(win):
    (bo,) = guests("Bo")
    game = Game.objects.get(pk=finish(actions.race_game(win.pk, bo).code, bo))
    assert (game.deal, game.first_sight) == (LONG_DEAL, False)
    assert len(Caller().get(f"/leaderboards/deals/freecell/{LONG_DEAL}").json()["results"]) == 2


def test_only_a_win_that_the_caller_may_see_has_a_ghost():
    ann, bo = Caller.guest("Ann"), Caller.guest("Bo")
    code = running_race(ann.player, bo.player, deal=LONG_DEAL)
    won = finish(code, ann.player)
    assert refusal(bo.post(f"/games/{won}/race")) == (403, "moves_hidden")
    lost = play(code, bo.player, ["resign"])
    assert refusal(bo.post(f"/games/{lost}/race")) == (409, "not_a_win")


def test_a_challenge_hides_the_deal_until_the_start_and_then_shows_both_results(win):
    maker, friend = browser_of(win.player), Client()
    link = maker.post(f"/replay/{win.pk}/challenge")["Location"]
    assert maker.post(f"/replay/{win.pk}/challenge")["Location"] == link
    page = friend.get(link)
    assertContains(page, "<bdi>Ann</bdi> challenges you")
    for secret in str(LONG_DEAL), win.pk, win.race_id:
        assertNotContains(page, secret)

    code = code_of(friend.post(link, {"name": "Bo"}))
    assertNotContains(friend.get(f"/r/{code}"), str(LONG_DEAL))
    assert code_of(friend.post(link)) == code
    finish(code, Player.objects.get(name="Bo"), after_ms=30_000)
    for client in maker, friend:
        assert [game.player.name for game in client.get(link).context["answers"]] == ["Bo", "Ann"]
    assertContains(maker.get("/race"), link)
    assert friend.post(f"/replay/{win.pk}/challenge").status_code == 403
    assert friend.get("/c/nothing").status_code == 404


def test_a_full_list_of_answers_has_the_best_first_tries_and_the_viewers_own(win, monkeypatch):
    monkeypatch.setattr("games.ghosts.queries.MAX_LISTED", 1)
    challenge = actions.make_challenge(win.pk, win.player)
    bo, cy, di = guests("Bo", "Cy", "Di")
    for player, line in (
        *[(bo, ["1a", "resign"])] * 10,
        (bo, LONG_DEALS_LINE),
        (cy, LONG_DEALS_LINE),
    ):
        finish(actions.take_challenge(challenge, player).code, player, line, after_ms=120_000)

    def listed_for(viewer):
        return {(game.player.name, game.status) for game in results_of(challenge, viewer.pk)}

    assert listed_for(win.player) == listed_for(cy) == {("Ann", "won"), ("Cy", "won")}
    assert listed_for(bo) == {("Ann", "won"), ("Cy", "won"), ("Bo", "resigned")}
    assert listed_for(di) == set()


def test_a_latecomer_races_the_ghosts_and_is_listed_as_late_by_their_first_try():
    ann, bo, cy = guests("Ann", "Bo", "Cy")
    code = running_race(ann, bo, deal=LONG_DEAL)
    finish(code, ann)
    late = browser_of(cy)
    assertContains(late.get(f"/r/{code}"), "Race their ghosts")
    assertNotContains(late.get(f"/r/{code}"), str(LONG_DEAL))

    own = code_of(late.post(f"/r/{code}/late"))
    ghosts = late.get(f"/api/v1/races/{own}/ghosts").json()["ghosts"]
    assert [(each["player"]["name"], each["status"]) for each in ghosts] == [
        ("Ann", "won"),
        ("Bo", "playing"),
    ]
    first_try = finish(own, cy, ["resign"])
    finish(actions.race_late(code, cy).code, cy, after_ms=30_000)
    assert [game.pk for game in late.get(f"/r/{code}/latecomers").context["games"]] == [first_try]

    # The ghosts' own race goes on, so their moves are still hidden.
    titles = [each["title"] for each in late.get(f"/r/{own}/replay").context["recordings"]]
    assert titles == ["Cy"]
    racer = browser_of(bo)
    assert racer.post(f"/r/{code}/late").status_code == 409
    assert racer.get(f"/r/{own}/replay").status_code == 403
    assert racer.get("/replays").context["games"] == []
    finish(code, bo, ["resign"])
    assert racer.get(f"/r/{own}/replay").status_code == 200


def test_a_latecomer_never_sees_the_cards_before_the_races_own_players():
    ann, bo = guests("Ann", "Bo")
    code = lobby(ann, countdown_s=30)
    assert browser_of(bo).post(f"/r/{code}/late").status_code == 409
    race_actions.start(code, ann)
    assert actions.race_late(code, bo).starts_at >= race_store.load(code).starts_at
