from functools import cache
from itertools import pairwise
from operator import itemgetter

from games import solo
from games.deals import searching
from games.freecell.board import Board
from games.freecell.deals import deal
from games.freecell.notation import Move
from games.freecell.rules import Rules
from games.models import ProvenDeal, Race
from games.solver.lines import wins
from tests.support.analysis import careless_game, solver
from tests.support.api import Caller, refusal
from tests.support.boards import board_after
from tests.support.engine import expire, play, run_worker, running_race
from tests.support.reference import solution


def ended(caller, texts, **options):
    return play(running_race(caller.player, **options), caller.player, texts)


def review(game, caller=None, part="review"):
    return (caller or Caller()).get(f"/games/{game}/{part}")


@cache
def par_line():
    return [str(move) for move in solver().shorten(deal(1), Rules()).line]


def with_detour(line, after):
    """The line with a card put into a cell and taken back, at the first chance after so many."""
    for made in range(after, len(line)):
        board = Board.from_data(board_after(line[:made]))
        for move in Rules().legal_moves(board):
            back = Move(move.target, move.source)
            if str(move) != line[made] and back in Rules().legal_moves(Rules().play(board, move)):
                planted = [*line[:made], str(move), str(back), *line[made:]]
                if board_after(planted[: made + 2]) == board.to_data():
                    return planted, made
    raise AssertionError("No move can be taken back")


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
    assert [each is None for each in found["to_go"]] == [
        made >= losing_move for made in range(len(line) + 1)
    ]


def test_a_game_given_up_too_soon_shows_how_it_could_have_gone_on(ann):
    found = review(ended(ann, ["5a", "5b", "resign"])).json()

    assert (found["verdict"], found["losing_move"], found["last_winnable"]) == ("winnable", None, 2)
    assert wins_deal_1(["5a", "5b", *found["winning_line"]])
    assert [space["cells"] for space in found["free_space"]] == [4, 3, 2]


def test_a_par_line_draws_no_criticism(ann):
    found = review(ended(ann, par_line())).json()

    assert found["detours"] == []
    assert found["to_go"][0] <= found["par"] == len(par_line())
    assert found["to_go"][-2:] == [1, 0]


def test_planted_detours_are_found_with_a_line_that_does_without_them(ann):
    line, first = with_detour(par_line(), 4)
    line, second = with_detour(line, first + 10)

    found = review(ended(ann, line)).json()

    assert all(before <= after + 1 for before, after in pairwise(found["to_go"]))
    detours = sorted(found["detours"], key=itemgetter("start"))
    assert [each["wasted"] for each in detours] == [2, 2]
    for planted, each in zip([first, second], detours, strict=True):
        assert planted <= each["start"] < each["end"] <= planted + 2
        assert len(each["better_line"]) == found["to_go"][each["start"]]
        assert wins_deal_1(line[: each["start"]] + each["better_line"])


def test_a_par_that_a_review_finds_stays_with_the_race(ann):
    game = ended(ann, solution())
    run_worker()

    assert review(game, part="verdict").json()["par"] == Race.objects.get().par == len(par_line())


def test_the_verdict_on_a_win_on_a_proven_deal_needs_no_search(ann, jobs_done):
    ProvenDeal.objects.create(deal=1, variant="freecell", band=0, line=" ".join(solution()))

    found = review(ended(ann, solution()), part="verdict").json()

    assert (found["verdict"], found["par"], found["moves"]) == ("winnable", *[len(solution())] * 2)
    assert found["free_space"][-1] == {"cells": 4, "columns": 8}
    assert jobs_done == []


def test_a_deal_that_cannot_be_won_blames_no_move(ann):
    found = review(ended(ann, ["1a", "resign"], deal=11982)).json()

    assert (found["verdict"], found["first_lost"]) == ("lost", 0)
    assert (found["losing_move"], found["par"], found["winning_line"]) == (None, None, [])
    assert (found["to_go"], found["detours"]) == ([None, None], [])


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
