from pathlib import Path

import pytest

from games.solutions.boards import read_board
from games.solutions.checking import Result, check
from games.solutions.faults import Fault, UnreadableError
from games.solutions.reading import Start, read_solutions
from tests.support.reference import solution


def printed(name):
    return (Path(__file__).parent / "fc_solve" / f"{name}.txt").read_text()


def winning_line(found):
    verdict = check(found)
    assert (verdict.result, verdict.notes, verdict.play.rules.autoplay) == (Result.WON, [], False)
    return [str(move) for move in verdict.play.line]


@pytest.mark.parametrize("name", ["sn", "snx", "verbose"])
def test_its_moves_are_read_in_each_form(name):
    [found] = read_solutions(printed(name), Start.of_deal(1))
    assert winning_line(found) == solution(autoplay=False)


@pytest.mark.parametrize(
    "name", ["boards", "boards-parseable", "boards-sn", "boards-snx-parseable", "boards-verbose"]
)
def test_output_with_boards_needs_no_deal(name):
    [found] = read_solutions(printed(name))
    moves = [row.split()[1] for row in printed("boards-snx-parseable").split("\n") if "Move" in row]
    assert found.start.board == read_board(printed("ending"))
    assert winning_line(found) == moves


def test_several_runs_may_follow_each_other():
    text = f"#1\n{printed('sn')}{printed('boards')}{printed('boards-sn')}#1\n{printed('verbose')}"
    assert [len(winning_line(found)) for found in read_solutions(text)] == [115, 32, 32, 115]


def test_boards_with_some_left_out_are_refused():
    first, _, _, *rest = printed("boards").split("=" * 20)
    with pytest.raises(UnreadableError) as raised:
        read_solutions(("=" * 20).join([first, *rest]))
    assert raised.value.fault is Fault.NO_MOVE_BETWEEN
