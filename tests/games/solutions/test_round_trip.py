import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.freecell.deals import LAST_DEAL, deal
from games.freecell.notation import Move
from games.freecell.play import Action, Play
from games.freecell.rules import Rules, Variant
from games.solutions.checking import Result, check
from games.solutions.reading import read_solutions
from games.solutions.text import decode
from games.solutions.writing import write_solution
from tests.support.boards import plays
from tests.support.reference import SOLUTIONS, solution

AWKWARD_NAMES = [
    "Ada\n#2 Bob\n3a",
    "[bakers, cells 2, autoplay off]",
    "3a 3b",
    "32",
    "Ada) 3a 32 7b (",
    "“Ada” 3a 32 7b",
    "is 3a 3x 7b 5a 5b",
    "\x1b[2J\u2028\u202e8h\x00",
    "[bakers, cells 2, autoplay off\u200b]",
    "0 days",
    "007 Bond",
    "5a5b5c5db28ba87ab758",
    "x" * 300,
]


@st.composite
def games(choose):
    """A deal's number, and a game on it: all, some or none of a solution, then some wandering."""
    known, autoplay = choose(st.sampled_from(SOLUTIONS)), choose(st.booleans())
    line = known["with_autoplay" if autoplay else "without_autoplay"]
    number, rules = known["deal"], Rules(Variant(known["variant"]), autoplay=autoplay)
    if choose(st.booleans()):
        number, line = choose(st.integers(1, LAST_DEAL)), []
        rules = Rules(choose(st.sampled_from(Variant)), choose(st.integers(0, 4)), autoplay)
    line = line[: choose(st.just(len(line)) | st.integers(0, len(line)))]
    play = Play(rules, deal(number)).apply_all(map(Action.parse, line))
    for _ in range(choose(st.integers(0, 12))):
        ways_back = ["undo", "undo", "restart"] if play.moves else []
        if actions := [*map(str, rules.legal_moves(play.board)), *ways_back]:
            play = play.apply(Action.parse(choose(st.sampled_from(actions))))
    return number, play


def exported_and_imported(title, rules, board, line):
    [found] = read_solutions(decode(write_solution(title, rules, board, line).encode()))
    return check(found)


@settings(max_examples=80)
@given(games(), st.text() | st.sampled_from(AWKWARD_NAMES))
def test_export_then_import_gives_the_same_game(game, name):
    number, play = game
    back = exported_and_imported(f"#{number} {name}", play.rules, deal(number), play.line)
    assert back.solution.start == (deal(number), number)
    assert (back.play.rules, back.play.line, back.play.board) == (play.rules, play.line, play.board)
    assert back.result is (Result.WON if play.board.is_won else Result.UNFINISHED)


@settings(max_examples=25)
@given(plays(), st.sampled_from(["", "Daily", "#1 not this deal", *AWKWARD_NAMES]))
def test_a_game_without_its_number_carries_its_board(play, title):
    line = list(play.rules.legal_moves(play.board))[-1:]
    back = exported_and_imported(title, play.rules, play.board, line)
    assert back.solution.start.board == play.board
    assert (back.play.rules, back.play.line) == (play.rules, line)


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_a_name_stays_on_its_line_and_sets_no_rules(name):
    text = write_solution(f"#1 {name}", Rules(), deal(1), [Move("5", "a")])
    title, moves = text.splitlines()
    assert (moves, re.findall("[\x00-\x1f\u202e]", title)) == ("5a", [])
    assert read_solutions(text)[0].rules is None


def test_an_export_is_a_title_and_ten_moves_a_line():
    text = write_solution("#1 Ada (1:23)", Rules(), deal(1), [*map(Move.parse, solution()[:12])])
    assert text == "#1 Ada (1:23)\n5a 5b 5c 5d b2 8b a8 7a b7 58\na5 85\n"


def test_unusual_rules_are_in_the_title():
    text = write_solution("#1 Ada", Rules(Variant.BAKERS, 3, autoplay=False), deal(1), [])
    assert text == "#1 Ada [bakers, cells 3, autoplay off]\n"


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_a_name_adds_no_moves(name):
    back = exported_and_imported(f"#1 {name}", Rules(), deal(1), [Move("5", "a")])
    assert [written.move for written in back.solution.moves] == [Move("5", "a")]
