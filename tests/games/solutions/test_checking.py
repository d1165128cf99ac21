import re

import pytest

from games.freecell.refusals import Reason
from games.freecell.rules import Variant
from games.solutions.checking import Note, Result, check
from games.solutions.reading import Start, read_solutions
from games.solutions.wording import explain_refusal
from tests.support.boards import draw
from tests.support.reference import SOLUTIONS, solution


def verdict_on(moves, number=1, **options):
    [found] = read_solutions(f"#{number}\n{' '.join(moves)}")
    return check(found, **options)


def without_counts(moves):
    return [re.sub("v.", "", move) for move in moves]


@pytest.mark.parametrize("form", ["with_autoplay", "without_autoplay"])
def test_a_winning_reading_is_found_when_no_run_is_counted(form):
    for known in SOLUTIONS:
        moves, variant = without_counts(known[form]), Variant(known["variant"])
        verdict = verdict_on(moves, known["deal"], variant=variant)
        assert verdict.result is Result.WON, known["deal"]
        assert verdict.play.rules.autoplay is (form == "with_autoplay")


@pytest.mark.parametrize(
    ("moves", "cells", "meant"),
    [
        ("12", "- - KD KH", "12v3"),
        ("12 23", "- - KD KH", "12v3"),
        ("12 14", "- - KD KH", "12"),
        ("12 13", "- - KD KH", "12v2"),
        ("12", "KS KD KH -", "12v2"),
        ("12 1av1", "- - KD KH", "12"),
    ],
)
def test_a_run_fills_the_free_cells_unless_what_follows_needs_another_length(moves, cells, meant):
    board = draw("9S 8H 7S 6H||9C|8D", cells)
    [found] = read_solutions(moves, Start(board))
    verdict = check(found)
    assert (verdict.result, str(verdict.play.line[0])) == (Result.UNFINISHED, meant)


def test_moves_after_the_win_are_a_note():
    verdict = verdict_on([*solution(), "1h", "2h"])
    assert (verdict.result, verdict.play.moves) == (Result.WON, len(solution()))
    assert verdict.notes == [{"code": Note.SPARE_MOVES, "count": 2}]


def test_a_misprint_is_placed_by_the_reading_that_gets_furthest():
    moves = without_counts(solution())
    moves[75] = "h1"
    verdict = verdict_on(moves)
    assert (verdict.result, verdict.at) == (Result.ILLEGAL, 76)
    assert verdict.refusal["code"] == Reason.FROM_FOUNDATION


@pytest.mark.parametrize(
    ("moves", "message"),
    [
        ("5a\n6a", "Line 3, move 2 (6a): That cell already holds 6C."),
        ("1h", "Line 2, move 1 (1h): 6S is not next on its foundation."),
        ("12", "Line 2, move 1 (12): Neither 6S nor a run that ends in it fits on 9C."),
        ("a1", "Line 2, move 1 (a1): The pile that it moves from is empty."),
        ("11", "Line 2, move 1 (11): The card is already there."),
        ("1av2", "Line 2, move 1 (1av2): Only one card at a time can go there."),
        ("12v3", "Line 2, move 1 (12v3): Those cards are not in sequence."),
    ],
)
def test_a_refusal_names_the_line_the_move_and_the_reason(moves, message):
    assert explain_refusal(verdict_on([moves]).refusal) == message


def test_a_solution_that_needs_relaxed_rules_says_so():
    verdicts = [
        verdict_on(known["with_autoplay"], known["deal"])
        for known in SOLUTIONS
        if known["variant"] == "relaxed"
    ]
    failed = [verdict for verdict in verdicts if verdict.result is not Result.WON]
    assert failed
    for verdict in failed:
        assert re.search(r"\d+ cards, room for \d+", explain_refusal(verdict.refusal))
        assert verdict.notes == [{"code": Note.WINS_AS, "variant": "relaxed"}]


def test_a_search_that_runs_out_says_so():
    moves = without_counts(solution())[:-1]
    assert verdict_on(moves, extra_tries=0).notes == [{"code": Note.CUT_SHORT}]
    assert verdict_on(moves).notes == []


def test_a_line_that_always_moves_whole_runs_needs_no_search():
    board = draw("9S 8H 7S 6H||TD", "- KS KD KH")
    [found] = read_solutions("12 23", Start(board))
    verdict = check(found, Variant.RELAXED, extra_tries=0)
    assert [*map(str, verdict.play.line)] == ["12v4", "23"]


def test_a_search_that_runs_out_says_so_beside_a_variant_that_would_pass():
    [known] = [each for each in SOLUTIONS if (each["deal"], each["variant"]) == (10, "freecell")]
    moves = without_counts(known["with_autoplay"])
    verdict = verdict_on(moves, 10, variant=Variant.RELAXED, extra_tries=1)
    assert [note["code"] for note in verdict.notes] == [Note.WINS_AS, Note.CUT_SHORT]


@pytest.mark.parametrize(
    ("columns", "moves", "meant"),
    [
        ("KS 8H|KD 7S|KH 9C|9S", "1r2ra33rb4", "1a 2b a3 3a a4"),
        ("KS 8H|KD 5S|KH 7C|9S", "1r2r3ra4c4", "1a 2b 3c a4 c4"),
    ],
    ids=["cells close up", "cells stay"],
)
def test_r_is_any_free_cell(columns, moves, meant):
    [found] = read_solutions(moves, Start(draw(columns)))
    assert " ".join(map(str, check(found).play.line)) == meant
