"""Files in the forms that other programs and people use. The boards' verdicts are fc-solve's."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from games.freecell.deals import deal
from games.solutions.boards import read_board
from games.solutions.checking import Result, check
from games.solutions.reading import read_solutions
from server.cli import main

FILES = Path(__file__).parent / "awkward"


def invoke(*arguments):
    return CliRunner().invoke(main, [*map(str, arguments), "--json"])


def text_of(name):
    return (FILES / f"{name}.txt").read_text()


@pytest.mark.parametrize(
    ("name", "verdict", "heights"),
    [
        ("rows-eight-deep", "lost", [8, 6, 6, 7, 3, 6, 5, 6]),
        ("columns-taken-for-rows", "winnable", [8, 7, 7, 0, 7, 7, 6, 6]),
        ("blank-line-column", "winnable", [2, 5, 6, 7, 9, 0, 6, 11]),
        ("rows-with-empty-column", "winnable", [2, 5, 6, 7, 9, 0, 6, 11]),
        ("unlabelled-top-row", "winnable", [4, 1, 6, 7, 8, 2, 6, 10]),
        ("other-board-forms", "winnable", [7, 7, 7, 7, 6, 6, 6, 6]),
    ],
)
def test_a_board_gets_its_verdict(name, verdict, heights):
    assert [len(column) for column in read_board(text_of(name)).columns] == heights
    assert json.loads(invoke("solve", "--board", FILES / f"{name}.txt").stdout)["result"] == verdict


def test_a_pack_on_one_line_is_its_deal():
    assert read_board(text_of("other-board-forms")) == deal(50987)


@pytest.mark.parametrize(
    ("name", "options", "number", "moves"),
    [
        ("long-single-card-line", [], 81162, 1549),
        ("json-in-code-fence", [], 50321, 48),
        ("run-together", [], 50456, 51),
        ("moves-name-cards", ["--deal", "50789"], 50789, 42),
    ],
)
def test_a_solution_wins(name, options, number, moves):
    printed = json.loads(invoke("verify", FILES / f"{name}.txt", *options).stdout)
    assert printed == {"deal": number, "result": "won", "moves": moves, "at": None}


def test_a_negative_deal_is_refused_by_name():
    result = invoke("verify", FILES / "negative-deal-title.txt")
    assert (result.exit_code, "There is no deal -2." in result.stderr) == (2, True)


def test_a_line_of_single_cards_needs_no_search():
    [found] = read_solutions(text_of("long-single-card-line"))
    verdict = check(found, extra_tries=0)
    assert (verdict.result, verdict.play.rules.autoplay) == (Result.WON, False)
    assert not any(move.length for move in verdict.play.line)


def test_json_says_that_a_search_ran_out(tmp_path):
    (tmp_path / "misprint.txt").write_text(text_of("long-single-card-line").replace("ch bh", "h1"))
    printed = json.loads(invoke("verify", tmp_path / "misprint.txt").stdout)
    assert (printed["result"], printed["at"], printed["cut_short"]) == ("illegal", 1548, True)
