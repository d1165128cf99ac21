from functools import cache

import pytest

from games import solo
from games.daily import challenge
from games.freecell.board import Board
from games.freecell.rules import Rules
from games.puzzles.models import Puzzle
from games.solver.answers import Verdict
from server.accounts import lifecycle
from tests.support.accounts import browser_of, new_account
from tests.support.analysis import careless_game, solver
from tests.support.boards import board_after
from tests.support.engine import play, run_worker
from tests.support.reference import solution
from tests.support.tournaments import finish, play_deal, tournament_on


def ended(player, actions, number=1):
    game = play(solo.start(player, Rules(), number).code, player, actions)
    run_worker()
    return game


def lose(player, number=1):
    return ended(player, [*careless_game(number)[0], "resign"], number)


def post(player, path, **fields):
    return browser_of(player).post(
        f"/puzzles/{path}", fields, headers={"accept": "application/json"}
    )


def offered(player):
    puzzle = post(player, "next").json()["puzzle"]
    return puzzle and puzzle["game"]


def judged(player, game, move):
    return post(player, f"{game}/answer", move=move).json()["judgement"]


@cache
def moves_that_are(verdict):
    line, losing_move = careless_game()
    board = Board.from_data(board_after(line[: losing_move - 1]))
    return [
        str(move)
        for move in Rules().legal_moves(board)
        if solver().solve(Rules().play(board, move), Rules()).verdict is verdict
        if not (move.source + move.target).isalpha()
    ]


@pytest.fixture
def player(ann):
    return ann.player


def test_a_lost_game_becomes_a_puzzle_that_any_saving_move_solves(player):
    line, losing_move = careless_game()
    game = lose(player)
    ended(player, ["5a", "resign"])
    ended(player, solution())

    puzzle = post(player, "next").json()["puzzle"]

    assert (puzzle["game"], puzzle["board"]) == (game, board_after(line[: losing_move - 1]))
    for move in moves_that_are(Verdict.WINNABLE):
        assert judged(player, game, move) == "solved"
    empty = {"puzzle": None, "is_looking": False, "solved": 1, "waiting": 0}
    assert post(player, "next").json() == empty


def test_a_missed_puzzle_comes_back_after_the_others_until_it_is_solved_at_once(player):
    other, game = lose(player, 2), lose(player)
    right, wrong = moves_that_are(Verdict.WINNABLE)[0], moves_that_are(Verdict.LOST)[0]
    assert offered(player) == game
    assert [judged(player, game, move) for move in (wrong, right)] == ["loses", "right_at_last"]

    assert offered(player) == other
    shown = post(player, f"{other}/reveal").json()["move"]
    assert judged(player, other, shown) == "right_at_last"

    assert offered(player) == game
    assert judged(player, game, right) == "solved"
    assert offered(player) == other


def test_games_without_a_losing_move_are_examined_a_few_at_a_time(player):
    game = lose(player)
    for _ in range(3):
        ended(player, ["5a", "resign"])
    assert post(player, "next").json()["is_looking"]
    assert offered(player) == game


def test_an_answer_must_be_a_move_that_changes_something_in_ones_own_puzzle(player, bo):
    game = ended(player, ["5a", "5b", "resign"])
    Puzzle.objects.create(game_id=game, moves_before=1, saving_move="5b")

    assert judged(player, game, "ab") == "changes_nothing"
    for move in "", "zz", "hh", "11":
        assert post(player, f"{game}/answer", move=move).json()["code"] == "not_an_answer"
    assert post(bo.player, f"{game}/reveal").json()["code"] == "no_such_puzzle"


def test_no_puzzle_comes_from_a_sealed_deal_or_one_that_is_in_play(player, monkeypatch):
    actions = [*careless_game()[0], "resign"]
    cup = tournament_on(player, 1)
    _, game = play_deal(cup, player, actions)
    monkeypatch.setattr("games.deals.pool.draw_daily", lambda day: 2)
    play(challenge.attempt(player).code, player, [*careless_game(2)[0], "resign"])
    run_worker()
    assert offered(player) is None

    finish(cup)
    assert offered(player) == game

    solo.start(player, Rules(), 1)
    assert offered(player) is None
    assert post(player, f"{game}/reveal").json()["code"] == "deal_in_play"


def test_puzzles_follow_a_merge_and_go_with_their_player(player):
    game, account = lose(player), new_account("Anna")
    offered(player)
    lifecycle.merge(player, account)
    assert offered(account) == game
    lifecycle.erase(account)
    assert not Puzzle.objects.exists()
