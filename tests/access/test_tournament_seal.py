"""While a tournament lasts, its games tell those who have not won the deal only their progress."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.test import Client
from msgspec.structs import replace

from games import solo
from games.freecell.rules import Rules
from games.matching.offers import suggest_ghost
from games.race.calendar import to_milliseconds
from games.store import clock, race_store
from leaderboard.models import DealTally, Standing
from leaderboard.rebuilding import rebuild
from server.accounts.models import Player
from tests.access.route_table import ADMIN, ROWS, send
from tests.support.accounts import browser_of
from tests.support.api import Caller, refusal, text_of
from tests.support.engine import age, expire, play, run_worker
from tests.support.leaks import secrets_in
from tests.support.programs import Program
from tests.support.reference import LONG_DEAL, LONG_DEALS_LINE, solution
from tests.support.routes import parameters_of
from tests.support.scene import Scene
from tests.support.tournaments import finish, play_deal, tournament_on

_COUNT = len(LONG_DEALS_LINE)
_OUTLINE = re.compile(rf'silhouette": ?{{|"moves": ?{_COUNT}\b|\b{_COUNT} moves|>{_COUNT}<')


class SealedScene(Scene):
    """The host has won a tournament's deal, and the seated player has given it up."""

    def _race_at(self, moment):
        self.cup = tournament_on(self.outsider)
        code, _ = play_deal(self.cup, self.host, LONG_DEALS_LINE)
        run_worker()
        self.lost_code, self.lost_game = play_deal(self.cup, self.seated, ["resign"], seconds=0)
        return code

    def _values(self):
        return super()._values() | {"tournament_id": self.cup.pk}


def told_by(scene, role, method, route, **options):
    with scene.trial():
        response = send(scene, role, method, route, **options)
    text = f"{response.headers} {text_of(response)}"
    return secrets_in(text) | ({"outline"} if _OUTLINE.search(text) else set())


def test_no_route_tells_a_loser_or_a_stranger_anything_of_the_winners_game(scene_at):
    assert len(solution()) != _COUNT, "the scene has a game with that line"
    scene, faults = SealedScene("finished"), []
    own = {"code": scene.lost_code, "game_id": scene.lost_game, "player_id": scene.seated.pk}
    for method, route in ROWS:
        names_a_game = {"code", "game_id"} & {*parameters_of(route)}
        if route in (*ADMIN, "/api/schema") or (method != "GET" and not names_a_game):
            continue
        for role in ("seated", "anonymous") if names_a_game else ("seated",):
            # A rematch answers with a new game, and a map shows every number up to 100.
            fresh = {"outline"} if route.endswith(("/rematch", "/deals")) else set()
            if told := told_by(scene, role, method, route) - fresh:
                faults.append(f"{method} {route} tells {role} the {told}")
        if names_a_game or "player_id" in parameters_of(route):
            told = told_by(scene, "seated", method, route, values=own)
            if told := told - {"cards", "outline"}:
                faults.append(f"{method} {route} of their own game tells the {told}")
    assert not faults, "\n".join(faults)
    assert told_by(scene, "seated", "GET", "/r/{code}", body={"results": ""}) == set()
    everything = {"number", "moves", "outline"}
    assert told_by(scene, "host", "GET", "/api/v1/games/{game_id}") == everything


@pytest.fixture
def callers(scene_at):
    return [Caller.guest(name) for name in ("Winner", "Loser", "Other")]


def test_a_win_opens_that_deal_alone_and_the_windows_end_opens_all(callers, monkeypatch):
    winner, loser, other = callers
    cup = tournament_on(other.player, LONG_DEAL, 1)
    code, lost = play_deal(cup, loser.player, [LONG_DEALS_LINE[0], "resign"])
    _, elsewhere = play_deal(cup, loser.player, ["resign"], position=2)
    _, in_another_cup = play_deal(tournament_on(other.player), loser.player, ["resign"])
    run_worker()
    expire(code)
    _, won = play_deal(cup, winner.player, LONG_DEALS_LINE)

    assert winner.get(f"/games/{lost}").json()["deal"] == LONG_DEAL
    assert winner.post(f"/games/{lost}/outlook").status_code == 200
    assert refusal(winner.post(f"/games/{won}/race")) == (403, "no_ghost_race_yet")
    hidden = [winner.get(f"/games/{game}") for game in (elsewhere, in_another_cup)]
    hidden += [loser.post(f"/games/{lost}/{end}") for end in ("hint", "outlook", "way-back")]
    hidden += [loser.get(f"/games/{lost}/review"), loser.get(f"/games/{won}")]
    assert {*map(refusal, hidden)} == {(403, "tournament_hidden")}

    monkeypatch.setattr(clock, "now", lambda: to_milliseconds(cup.ends_at))
    for game in won, lost:
        assert Caller().get(f"/games/{game}").json()["deal"] == LONG_DEAL
    assert loser.post(f"/games/{lost}/outlook").status_code == 200


def test_another_game_on_the_number_is_ordinary_and_nothing_reveals_the_match(callers):
    winner, loser, other = callers
    cup = tournament_on(other.player)

    def drawn_win(caller):
        """A solo win on the number, as if the server had drawn it."""
        code = solo.start(caller.player, Rules(), LONG_DEAL).code
        race_store.change(code, lambda r: replace(r, choice=replace(r.choice, typed_by=None)))
        age(code, 40_000)
        return play(code, caller.player, LONG_DEALS_LINE)

    def public():
        board = Caller().get(f"/leaderboards/deals/freecell/{LONG_DEAL}?first_sight=true").json()
        found = Client().get(f"/replays?deal={LONG_DEAL}&show=games").context["games"]
        tally = DealTally.objects.get(deal=LONG_DEAL).games
        return [row["game"] for row in board["results"]], {game.pk for game in found}, tally

    _, sealed = play_deal(cup, winner.player, LONG_DEALS_LINE, seconds=100)
    ordinary = drawn_win(winner)
    running, _ = play_deal(cup, loser.player, [])
    run_worker()
    assert public() == ([ordinary], {ordinary}, 1)
    rebuild()
    assert public() == ([ordinary], {ordinary}, 1)

    assert suggest_ghost(loser.player.pk, 100_000).pk == ordinary
    assert loser.get(f"/games/{ordinary}/review").status_code == 200
    typed = solo.start(loser.player, Rules(), LONG_DEAL).seats[0].game_id
    assert loser.post(f"/games/{typed}/outlook").status_code == 200
    assert not race_store.load(running).seats[0].assisted

    play(running, loser.player, ["resign"])
    finish(cup)
    assert public() == ([], {ordinary, sealed}, 3)
    rows = {*Standing.objects.values_list("board", "views", "score", "game")}
    rebuild()
    assert {*Standing.objects.values_list("board", "views", "score", "game")} == rows


def test_the_admin_keeps_a_sealed_game_from_staff(callers):
    winner, _, other = callers
    code, game = play_deal(tournament_on(other.player), winner.player, LONG_DEALS_LINE)
    run_worker()
    Player.objects.filter(pk=other.player.pk).update(is_staff=True, is_superuser=True)
    staff = browser_of(other.player)
    for page in "game/", f"game/{game}/change/", f"race/{code}/change/":
        response = staff.get(f"/admin/games/{page}")
        assert response.status_code == 200
        assert not secrets_in(response.text)
        assert not _OUTLINE.search(response.text)
    assert staff.get(f"/admin/games/game/?deal={LONG_DEAL}").status_code == 400


def test_the_socket_tells_a_spectator_of_no_move_and_two_devices_get_one_race(server):
    player, rival = Program(server), Program(server)
    cup = player.call("POST", "/tournaments", {"name": "Cup", "deals": 1, "duration_s": 600}).body
    path = f"/tournaments/{cup['id']}/deals/1/attempt"
    with ThreadPoolExecutor(4) as pool:
        (code,) = {*pool.map(lambda _: player.call("POST", path).body["code"], range(4))}
    with player.connect(code) as own, rival.connect(code) as watching:
        own.play(["1a", "2b"])
        own.until(lambda: own.seat(player)["moves"] == 2)
        own.resign()
        for socket in own, watching:
            assert socket.await_status("finished")["deal"] is None
    assert own.snapshot["layout"]
    assert not re.search("silhouette|moves|undos|home|foundations", str(watching.messages))
    news = [each["seats"][0] for each in watching.messages if each["type"] == "progress"]
    assert {seat["status"] for seat in news} <= {"resigned"}


def test_a_profile_counts_no_game_of_an_open_tournament(callers):
    winner, _, other = callers
    play_deal(tournament_on(other.player), winner.player, LONG_DEALS_LINE)
    run_worker()
    for viewer in winner, other:
        found = viewer.get(f"/players/{winner.player.pk}").json()
        assert (found["games"], found["wins"], found["win_streaks"]["current"]) == (0, 0, 0)
    assert winner.player.games.count() == 1
