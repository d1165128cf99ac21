import pytest

from games.daily import challenge
from games.deals import days, searching, solver_queue
from games.deals.solver_jobs import Finding, Job, Lane, Task
from games.freecell.deals import deal
from games.freecell.notation import Move
from games.freecell.play import Play
from games.freecell.rules import Rules, Variant
from games.limits import HINTS
from games.models import Daily
from games.rooms import actions
from games.solo import start as start_solo
from games.solver.answers import Answer, Verdict
from games.store import keys
from games.store.connections import client
from tests.support.analysis import careless_game, solver
from tests.support.api import Caller, refusal
from tests.support.engine import lobby, play, run_worker, running_race
from tests.support.reference import solution

ROUTES = ["hint", "outlook", "way-back"]


def solo(caller, number=1, rules=None):
    race = start_solo(caller.player, rules or Rules(), number)
    return race.code, race.seats[0].game_id


def ask(caller, game, route="hint", line=None):
    return caller.post(f"/games/{game}/{route}", {} if line is None else {"line": line})


def is_assisted(caller, game):
    return caller.get(f"/games/{game}").json()["assisted"]


@pytest.mark.parametrize(
    "rules", [Rules(), Rules(Variant.RELAXED, autoplay=False), Rules(Variant.BAKERS)]
)
def test_following_hints_wins_with_one_search(ann, jobs_done, settings, rules):
    settings.RATE_LIMITS = False
    number = next(n for n in range(1, 9) if solver().solve(deal(n), rules).line)
    _, game = solo(ann, number, rules)
    position, counts = Play(rules, deal(number)), []

    while (hint := ask(ann, game, line=[str(move) for move in position.line]).json())["move"]:
        assert hint["reason"]["message"]
        counts.append(hint["moves_left"])
        position = position.move(Move.parse(hint["move"]))

    assert position.board.is_won
    assert counts == list(range(len(counts), 0, -1))
    assert sum(jobs_done) == 1


def test_a_longer_line_never_replaces_a_shorter_one(jobs_done):
    job = Job(Task.HINT, Rules(), deal(1))
    short, long = (Finding(Verdict.WINNABLE, (Move("1", "a"),) * n) for n in (9, 10))

    for finding in Finding(Verdict.UNKNOWN), long, short, long, Finding(Verdict.UNKNOWN):
        solver_queue.store_answer(job, finding)

    assert solver_queue.look_up(job) == short


def test_without_a_line_the_question_is_about_the_stored_game(ann):
    line, _ = careless_game()
    code, game = solo(ann)
    assert ask(ann, game, "outlook").json() == {"verdict": "winnable"}

    play(code, ann.player, line)

    assert ask(ann, game, "outlook").json() == {"verdict": "lost"}
    assert ask(ann, game).json() == {
        "verdict": "lost",
        "move": None,
        "reason": None,
        "moves_left": None,
    }


def test_the_way_back_ends_just_before_the_losing_move(ann):
    line, losing_move = careless_game()
    _, game = solo(ann)

    answer = ask(ann, game, "way-back", line).json()

    assert answer == {
        "verdict": "lost",
        "last_winnable": losing_move - 1,
        "first_lost": losing_move,
    }
    assert ask(ann, game, line=line[: losing_move - 1]).json()["move"] != line[losing_move - 1]


@pytest.mark.parametrize("route", ROUTES)
def test_any_help_keeps_the_win_off_the_default_board(ann, settings, route):
    code, game = solo(ann)
    _, twin = solo(ann)
    _, other_deal = solo(ann, 2)

    assert ask(ann, game, route).status_code == 200
    play(code, ann.player, solution())
    run_worker()

    assert [is_assisted(ann, each) for each in (game, twin, other_deal)] == [True, True, False]
    [row] = ann.get("/leaderboards/deals/freecell/1?all=true").json()["results"]
    assert (row["game"], row["assisted"]) == (game, True)


def test_an_unknown_answer_marks_nothing(ann, monkeypatch):
    monkeypatch.setattr(type(solver()), "shorten", lambda *_: Answer(Verdict.UNKNOWN))
    _, game = solo(ann)

    assert ask(ann, game).json()["verdict"] == "unknown"
    assert not is_assisted(ann, game)


def test_a_line_that_does_not_win_is_never_shown(ann, monkeypatch):
    wrong = Answer(Verdict.WINNABLE, (Move("1", "a"),))
    monkeypatch.setattr(type(solver()), "shorten", lambda *_: wrong)

    assert ask(ann, solo(ann)[1]).json()["verdict"] == "unknown"


@pytest.mark.parametrize("route", ROUTES)
def test_there_is_none_in_an_unseen_deal_or_a_race(ann, bo, route):
    _, timed = solo(ann, None)
    raced = play(running_race(ann.player, bo.player), ann.player, [])

    for game in timed, raced:
        assert refusal(ask(ann, game, route)) == (403, "no_help_when_timed")
        assert not is_assisted(ann, game)


@pytest.mark.parametrize("route", ROUTES)
def test_there_is_none_on_a_deal_that_the_caller_is_racing(ann, bo, route):
    old = play(running_race(bo.player), bo.player, ["resign"])
    _, own = solo(ann)
    code = lobby(bo.player, ann.player)
    # Or the refusal would tell them what the lobby's deal is.
    assert ask(ann, own, route).status_code == 200

    actions.start(code, bo.player)

    for game in own, old:
        assert refusal(ask(ann, game, route)) == (403, "deal_in_play")
    play(code, ann.player, ["resign"])
    assert ask(ann, old, route).status_code == 200


def test_there_is_none_on_todays_daily_until_it_is_won(ann, bo):
    earlier = play(running_race(bo.player), bo.player, ["resign"])
    Daily.objects.create(day=days.today(), deal=1)
    counted = play(challenge.attempt(ann.player).code, ann.player, ["resign"])
    practice = challenge.practise(ann.player)
    typed = solo(ann, 1, Rules(Variant.RELAXED))[1]

    for game in earlier, counted, practice.seats[0].game_id, typed:
        assert refusal(ask(ann, game)) == (403, "daily_hidden")
    assert refusal(ann.get(f"/games/{counted}/review")) == (403, "daily_hidden")

    play(practice.code, ann.player, solution())
    assert ask(ann, challenge.practise(ann.player).seats[0].game_id).status_code == 200


def test_anyone_may_practise_on_an_ended_game_but_not_on_an_open_one(ann, bo):
    code = running_race(ann.player, bo.player, open_boards=True)
    game = play(code, ann.player, ["resign"])
    open_game = play(code, bo.player, [])

    assert ask(Caller(), game, line=["5a"]).json()["verdict"] == "winnable"
    assert not is_assisted(ann, game)
    assert refusal(ask(Caller(), open_game)) == (409, "not_ended")


@pytest.mark.parametrize(
    ("line", "code"),
    [
        (["1a", "2a"], "cell_occupied"),
        (["9z"], "invalid"),
        ([None], "invalid"),
        ([13], "invalid"),
        ("1a", "invalid"),
    ],
)
def test_a_bad_line_is_refused_and_marks_nothing(ann, line, code):
    _, game = solo(ann)

    assert refusal(ask(ann, game, line=line)) == (400, code)
    assert not is_assisted(ann, game)


def test_without_a_solver_the_refusal_says_so_and_marks_nothing(ann):
    client().delete(keys.solver_alive())
    _, game = solo(ann)

    assert refusal(ask(ann, game)) == (503, "solver_away")
    assert not is_assisted(ann, game)


def test_a_full_lane_refuses_at_once_and_leaves_the_other_open(ann):
    for number in range(solver_queue.MOST_QUEUED[Lane.SLOW]):
        for _ in range(2):
            assert solver_queue.look_up(Job(Task.TRACE, Rules(), deal(number + 2))) is None
    _, game = solo(ann)

    assert refusal(ask(ann, game, "way-back")) == (503, "solver_busy")
    assert ask(ann, game).status_code == 200


def test_each_player_has_an_allowance(ann, bo, monkeypatch):
    monkeypatch.setitem(vars(HINTS), "window_s", 600)
    _, game = solo(ann)
    for _ in range(HINTS.attempts):
        assert ask(ann, game, "outlook").status_code == 200

    response = ask(ann, game)

    assert refusal(response) == (429, "rate_limited")
    assert int(response["Retry-After"]) > 0
    assert ask(bo, solo(bo)[1]).status_code == 200


def test_the_oldest_answers_make_way(jobs_done, monkeypatch):
    monkeypatch.setattr(solver_queue, "MOST_ANSWERS", 2)
    jobs = [Job(Task.JUDGE, Rules(), deal(number)) for number in (1, 2, 3)]

    for job in jobs:
        solver_queue.store_answer(job, searching.work_out(job, solver()))

    assert [solver_queue.look_up(job) is not None for job in jobs] == [False, True, True]
