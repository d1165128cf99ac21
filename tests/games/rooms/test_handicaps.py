import pytest

from games.deals import pool
from games.freecell.deals import deal
from games.freecell.rules import Rules, Variant
from games.freecell.winnable import is_known_won_with_two_cells
from games.ghosts.actions import race_game, race_late
from games.models import ProvenDeal
from games.race.handicaps import suggest
from games.race.seats import Handicap
from games.rooms import actions
from games.solver.answers import Verdict
from games.solver.difficulty import Difficulty
from games.store import race_store
from tests.support.analysis import run_solver_while_waiting, solver
from tests.support.api import Caller, refusal
from tests.support.archive import ended_race, race_of
from tests.support.engine import age, expire, lobby, play, run_worker
from tests.support.reference import solution
from tests.support.refusals import refused

pytestmark = pytest.mark.usefixtures("storage")


@pytest.fixture
def ann():
    return Caller.guest("Ann")


@pytest.fixture
def bo():
    return Caller.guest("Bo")


def give(host, code, player, **handicap):
    return host.post(f"/races/{code}/handicap", {"player": player.player.pk, **handicap})


def lost_with_two_cells():
    return next(n for n in range(1, 99) if not is_known_won_with_two_cells(Variant.FREECELL, n))


def test_the_shipped_list_agrees_with_the_solver():
    for number in range(1, 13):
        is_won = solver().solve(deal(number), Rules(cells=2)).verdict is Verdict.WINNABLE
        assert is_known_won_with_two_cells(Variant.FREECELL, number) == is_won


def test_a_drawn_deal_gives_way_to_one_proven_for_the_fewest_cells(ann, bo):
    for number, cells in (2_000_001, 3), (2_000_002, 2):
        ProvenDeal.objects.create(deal=number, variant="freecell", band=0, fewest_cells=cells)
    pool.add(Variant.FREECELL, 0, 2_000_001)
    code = lobby(ann.player, bo.player, deal=None, difficulty=Difficulty.EASY)
    pool.add(Variant.FREECELL, 0, 2_000_002)

    give(ann, code, bo, cells=3)
    assert race_store.load(code).deal == 2_000_001
    give(ann, code, bo, cells=2)
    assert race_store.load(code).deal == 2_000_002
    ann.patch(f"/races/{code}", {"variant": "relaxed"})
    assert is_known_won_with_two_cells(Variant.RELAXED, race_store.load(code).deal)


def test_a_typed_deal_must_be_proven_too(ann, bo, monkeypatch):
    code = lobby(ann.player, bo.player, deal=lost_with_two_cells())
    assert refusal(give(ann, code, bo, cells=2)) == (503, "solver_away")

    run_solver_while_waiting(monkeypatch)

    assert refusal(give(ann, code, bo, cells=2)) == (400, "not_proven")
    assert give(ann, code, bo, cells=3).status_code == 200
    assert refusal(ann.patch(f"/races/{code}", {"deal": 11982})) == (400, "not_proven")


def test_what_a_handicap_rules_out(ann, bo):
    code = lobby(ann.player, bo.player, deal=None, rated=True, time_limit_s=60)

    assert refusal(give(bo, code, ann, cells=2)) == (403, "not_host")
    assert refusal(give(ann, code, Caller.guest("Cy"), cells=2)) == (404, "no_such_seat")
    assert refusal(give(ann, code, bo, cells=1)) == (400, "invalid")
    assert refusal(give(ann, code, bo, delay_s=60)) == (400, "delay_too_long")
    assert give(ann, code, bo, cells=2, delay_s=30).json()["rated"] is False
    assert refusal(ann.patch(f"/races/{code}", {"rated": True})) == (400, "cannot_be_rated")
    assert refusal(ann.patch(f"/races/{code}", {"time_limit_s": 30})) == (400, "delay_too_long")
    seat = ann.patch(f"/races/{code}", {"variant": "bakers"}).json()["seats"][1]
    assert (seat["cells"], seat["delay_ms"]) == (4, 30_000)
    assert refusal(give(ann, code, bo, cells=3)) == (400, "bakers_needs_cells")


def test_a_delayed_player_has_no_way_to_the_cards_and_is_timed_from_the_races_start(
    ann, bo, monkeypatch
):
    monkeypatch.setattr(pool, "draw", lambda *_: 1)
    code = lobby(ann.player, bo.player, deal=None, open_boards=True)
    give(ann, code, bo, delay_s=300)
    game = actions.start(code, ann.player).seats[0].game_id

    for viewer in bo, Caller():
        race = viewer.get(f"/races/{code}").json()
        assert (race["deal"], "board" in race["seats"][0]) == (None, False)
        assert refusal(viewer.get(f"/games/{game}")) == (403, "moves_hidden")
    assert race_late(code, Caller.guest("Bo again").player).options.countdown_s > 200
    play(code, ann.player, ["resign"])
    run_worker()
    assert bo.get(f"/players/{ann.player.pk}/games").json()["results"] == []
    with refused("not_started"):
        play(code, bo.player, ["5a"])

    age(code, 300_000)
    play(code, bo.player, solution())
    race = Caller().get(f"/races/{code}").json()
    assert (race["deal"], race["seats"][1]["time_ms"] >= 300_000) == (1, True)


def test_a_rivals_profile_does_not_give_the_deal_away(ann, bo, client, monkeypatch):
    monkeypatch.setattr(pool, "draw", lambda *_: 617)
    code = lobby(ann.player, bo.player, deal=None)
    give(ann, code, bo, delay_s=300)
    actions.start(code, ann.player)
    play(code, ann.player, ["resign"])
    run_worker()
    assert "#617" not in client.get(f"/players/{ann.player.pk}").text

    age(code, 2_000_000)
    run_worker()
    assert "#617" in client.get(f"/players/{ann.player.pk}").text


def test_nobody_in_a_handicapped_race_enters_a_board_and_the_handicap_is_kept(ann, bo):
    number = next(n for n in range(1, 99) if is_known_won_with_two_cells(Variant.FREECELL, n))
    line = [str(move) for move in solver().solve(deal(number), Rules(cells=2)).line]
    code = lobby(ann.player, bo.player, deal=number)
    give(ann, code, bo, cells=2, delay_s=5)
    actions.start(code, ann.player)
    age(code, 60_000)
    play(code, ann.player, line)
    game = play(code, bo.player, line)
    run_worker()
    expire(code)

    assert Caller().get(f"/leaderboards/deals/freecell/{number}?all=true").json()["results"] == []
    stored = Caller().get(f"/games/{game}").json()
    assert (stored["cells"], stored["delay_ms"], stored["handicapped"]) == (2, 5000, True)
    assert actions.rematch(code, bo.player).seats[0].handicap == Handicap(2, 5000)

    chase = race_game(game, ann.player)
    assert chase.seats[0].rules.cells == 2
    age(chase.code, 5000)
    play(chase.code, ann.player, ["resign"])
    assert not actions.rematch(chase.code, ann.player).is_handicapped


@pytest.mark.parametrize(
    ("fast_s", "slow_s", "suggested"),
    [
        (100, 104, Handicap(4, 0)),
        (60, 140, Handicap(4, 60_000)),
        (60, 220, Handicap(3, 60_000)),
        (60, 900, Handicap(2, 90_000)),
        (80, None, Handicap(4, 30_000)),
    ],
)
def test_a_suggestion_closes_most_of_the_gap(ann, bo, fast_s, slow_s, suggested):
    earlier = ended_race((ann.player, fast_s * 1000), (bo.player, slow_s and slow_s * 1000))

    assert suggest(earlier, [earlier], {}) == {ann.player.pk: suggested, bo.player.pk: Handicap()}


def test_without_earlier_rounds_ratings_suggest(ann, bo):
    code = lobby(ann.player, bo.player, Caller.guest("Cy").player)
    assert ann.get(f"/races/{code}/handicaps").json() == {"suggestions": []}
    race_of((ann.player, 60_000), (bo.player, 90_000), rated=True)

    rows = ann.get(f"/races/{code}/handicaps").json()["suggestions"]

    assert [(row["player"], row["delay_s"] > 0) for row in rows] == [
        (ann.player.pk, True),
        (bo.player.pk, False),
    ]
