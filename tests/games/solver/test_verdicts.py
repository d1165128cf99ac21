from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given

from games.freecell.board import Board
from games.freecell.deals import deal
from games.freecell.notation import Move
from games.freecell.rules import Rules, Variant
from games.freecell.winnable import FREECELL_LOST, is_known_lost
from games.solver.answers import Answer, Verdict
from games.solver.lines import wins
from games.solver.solver import Solver
from tests.support.boards import draw, plays
from tests.support.reference import POSITIONS


def settle(solver, board, rules):
    verdict, line, _ = solver.solve(board, rules)
    assert wins(board, rules, line) == (verdict is Verdict.WINNABLE)
    return verdict


@pytest.mark.parametrize("autoplay", [True, False])
def test_every_reference_position(solver, autoplay):
    for known in POSITIONS:
        rules = Rules(Variant(known["variant"]), autoplay=autoplay)
        assert settle(solver, Board.from_data(known["board"]), rules) == known["verdict"], known


@pytest.mark.parametrize("number", sorted(FREECELL_LOST))
def test_the_lost_deals_of_the_first_million_are_proven_lost(solver, number):
    assert settle(solver, deal(number), Rules()) is Verdict.LOST


def test_11982_can_be_won_with_runs_of_any_length(solver):
    assert settle(solver, deal(11982), Rules(Variant.RELAXED)) is Verdict.WINNABLE


@pytest.mark.parametrize("variant", Variant)
def test_the_first_deals_agree_with_what_is_known(solver, variant):
    for number in range(1, 151):
        expected = Verdict.LOST if is_known_lost(variant, number) else Verdict.WINNABLE
        assert settle(solver, deal(number), Rules(variant)) is expected, number


@given(plays())
def test_a_line_wins_under_the_rules_that_were_asked_about(solver, play):
    assert settle(solver, play.board, play.rules) is not Verdict.UNKNOWN


def test_a_won_board_needs_no_moves(solver):
    board = draw("|||||||", home="KC KD KH KS")
    assert (
        solver.solve(board, Rules()) == solver.shorten(board, Rules()) == Answer(Verdict.WINNABLE)
    )


@pytest.mark.parametrize(("autoplay", "moves"), [(True, 1), (False, 3)])
def test_autoplay_waits_for_the_first_move(solver, autoplay, moves):
    board, rules = draw("KH | KS QS ||||||", home="KC KD QH JS"), Rules(autoplay=autoplay)
    line = solver.solve(board, rules).line
    assert (len(line), wins(board, rules, line)) == (moves, True)


def test_without_autoplay_safe_cards_go_home_before_anything_else(solver):
    board = draw("QC KC | KS ||||||", home="JC KD KH QS")
    assert solver.solve(board, Rules(autoplay=False)).line[0] == Move("2", "h")


def test_a_card_may_leave_a_cell_that_the_rules_have_taken_away(solver):
    first, *others = deal(1).columns
    board = Board((first[:-1], *others), cells=(None, None, None, first[-1]))
    assert settle(solver, board, Rules(cells=3)) is Verdict.WINNABLE


@pytest.mark.parametrize("nodes", [0, 1, 2, 100, 20_000])
def test_a_search_that_runs_out_is_unknown(solver, nodes):
    assert solver.solve(deal(11982), Rules(), nodes) == Answer(Verdict.UNKNOWN, (), nodes)


def test_a_solver_keeps_within_its_memory():
    assert Solver(50).solve(deal(11982), Rules(), nodes=10**9).verdict is Verdict.UNKNOWN
    with pytest.raises(ValueError, match="room for 1 to"):
        Solver(0)


def test_answers_depend_neither_on_earlier_searches_nor_on_other_threads(solver):
    def answers(numbers, solver=None):
        solver = solver or Solver(1_000_000)
        return {number: solver.solve(deal(number), Rules(cells=3)) for number in numbers}

    with ThreadPoolExecutor(2) as pool:
        forwards, backwards = pool.map(answers, [range(1, 41), range(40, 0, -1)])
    assert forwards == backwards == answers(range(1, 41), solver)
