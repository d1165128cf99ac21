import json
import sys

import pytest
from click.testing import CliRunner

from server.cli import main
from tests.support.commands import run
from tests.support.reference import solution

WIN = " ".join(solution())


def verify(text, *options):
    return CliRunner().invoke(main, ["verify", "-", *options], input=text)


def test_json_has_a_line_for_each_solution():
    result = verify(f"#1\n{WIN}\n#2\n1a\n#3\n1a 2a", "--json")
    assert result.exit_code == 1
    assert [*map(json.loads, result.stdout.splitlines())] == [
        {"deal": 1, "result": "won", "moves": 80, "at": None},
        {"deal": 2, "result": "unfinished", "moves": 1, "at": None},
        {"deal": 3, "result": "illegal", "moves": 1, "at": 2},
    ]


def test_people_get_sentences():
    assert verify(f"#1 Ada\n{WIN} 1h\n#1\n5a\n#1\n5a 6a").stdout.splitlines() == [
        "#1 Ada: won in 80 moves. Moves left over after the win: 1.",
        "#1: unfinished after 1 move, with 0 of 52 cards home.",
        "#1: illegal. Line 6, move 2 (6a): That cell already holds 6C.",
        "1 of 3 solutions win.",
    ]


def test_the_start_and_the_variant_can_be_given(tmp_path):
    board = tmp_path / "board.txt"
    board.write_text(CliRunner().invoke(main, ["deal", "1"]).stdout, encoding="utf-16")
    assert verify(WIN, "--deal", "1").exit_code == 0
    assert verify(WIN, "--board", str(board)).stdout == "Board: won in 80 moves.\n"
    as_bakers = verify(WIN, "--deal", "1", "--variant", "bakers")
    assert (as_bakers.exit_code, "would pass as “freecell”" in as_bakers.stdout) == (1, True)


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("#1\n5a 5x", [], "Line 2: “5x” is not a move."),
        ("5a", [], "name no deal"),
        ("5a " * 400_000, ["--deal", "1"], "more than 1 MB"),
        ("5a", ["--deal", "0"], "A deal is a whole number"),
        ("5a", ["--deal", "1", "--board", __file__], "not both"),
        ("5a", ["--board", "no-such-file"], "No such file"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_cannot_be_read_exits_with_2(text, options, message):
    result = verify(text, *options)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_it_starts_without_django(tmp_path):
    (tmp_path / "win.txt").write_text(f"#1\n{WIN}")
    result = run(sys.executable, "-X", "importtime", "-m", "server", "verify", tmp_path / "win.txt")
    assert (result.returncode, result.stdout) == (0, "#1: won in 80 moves.\n")
    assert ("games.solutions" in result.stderr, "django" in result.stderr) == (True, False)
