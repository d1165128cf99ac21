from games import solo
from games.deals import searching
from games.freecell.deals import deal
from games.freecell.notation import Move
from games.freecell.rules import Rules
from games.models import ProvenDeal
from games.solver.lines import wins
from tests.support.analysis import careless_game
from tests.support.api import Caller, refusal
from tests.support.engine import expire, play, run_worker, running_race
from tests.support.reference import solution


def ended(caller, texts, **options):
    return play(running_race(caller.player, **options), caller.player, texts)


def review(game, caller=None):
    return (caller or Caller()).get(f"/games/{game}/review")


def wins_deal_1(line):
    return wins(deal(1), Rules(), [Move.parse(move) for move in line])


def test_a_lost_game_names_the_move_and_one_that_would_have_kept_it(ann):
    line, losing_move = careless_game()
    code = running_race(ann.player)
    game = play(code, ann.player, ["8d", "undo", *line, "resign"])
    run_worker()
    expire(code)

    found = review(game).json()

    assert (found["verdict"], found["losing_move"]) == ("lost", losing_move)
    assert wins_deal_1(line[: losing_move - 1] + found["winning_line"])
    assert wins_deal_1(found["par_line"])
    assert (found["moves"], found["par"]) == (len(line), len(found["par_line"]))


def test_a_game_given_up_too_soon_shows_how_it_could_have_gone_on(ann):
    found = review(ended(ann, ["5a", "5b", "resign"])).json()

    assert (found["verdict"], found["losing_move"], found["last_winnable"]) == ("winnable", None, 2)
    assert wins_deal_1(["5a", "5b", *found["winning_line"]])
    assert [space["cells"] for space in found["free_space"]] == [4, 3, 2]


def test_a_win_on_a_proven_deal_needs_no_search(ann, jobs_done):
    ProvenDeal.objects.create(deal=1, variant="freecell", band=0, line=" ".join(solution()))

    found = review(ended(ann, solution())).json()

    assert (found["verdict"], found["par"], found["moves"]) == ("winnable", *[len(solution())] * 2)
    assert found["free_space"][-1] == {"cells": 4, "columns": 8}
    assert jobs_done == []


def test_a_deal_that_cannot_be_won_blames_no_move(ann):
    found = review(ended(ann, ["1a", "resign"], deal=11982)).json()

    assert (found["verdict"], found["first_lost"]) == ("lost", 0)
    assert (found["losing_move"], found["par"], found["winning_line"]) == (None, None, [])


def test_a_search_that_runs_out_blames_no_move(ann, monkeypatch):
    monkeypatch.setattr(searching, "TRACE_NODES", 0)
    monkeypatch.setattr(searching, "LEAST_NODES", 2)

    found = review(ended(ann, ["5a", "resign"])).json()

    assert (found["verdict"], found["losing_move"], found["first_lost"]) == ("unknown", None, None)


def test_only_an_ended_game_that_the_caller_may_see_has_one(ann, bo):
    code = running_race(ann.player, bo.player)
    game = play(code, ann.player, [])
    assert refusal(review(game, ann)) == (409, "not_ended")

    play(code, ann.player, ["resign"])

    assert review(game, ann).status_code == 200
    assert refusal(review(game, bo)) == (403, "moves_hidden")


def test_it_waits_until_another_try_at_the_deal_has_ended(ann):
    game = ended(ann, ["resign"])
    again = solo.start(ann.player, Rules(), 1)
    assert refusal(review(game, ann)) == (403, "deal_in_play")

    play(again.code, ann.player, ["resign"])

    assert review(game, ann).status_code == 200
