import pytest

from games.solutions.checking import check
from games.solutions.faults import Fault, UnreadableError
from games.solutions.reading import Start, read_solutions
from games.solutions.wording import explain_refusal
from tests.support.boards import draw

BOARD = draw("KS 9S 8H 7S||TD|5C 3D|KC|KD|KH|QC", cells="- JC - -", home="2D")


def verdict_on(moves, board=BOARD):
    [found] = read_solutions(f"# [freecell, cells 4, autoplay off]\n{moves}", Start(board))
    return check(found)


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("9S to TD", "13"),
        ("1. 9♠ -> 10♦", "13"),
        ("Move 8h to an empty column", "12v2"),
        ("7S to empty pile", "12"),
        ("7S to temp, 8H to a free cell", "1a 1c"),
        ("3D out", "4h"),
        ("3D to the foundations.", "4h"),
        ("3D on 2D", "4h"),
        ("JC to space", "b2"),
    ],
)
def test_a_card_is_moved_from_wherever_it_lies(written, meant):
    verdict = verdict_on(written)
    assert (verdict.refusal, " ".join(map(str, verdict.play.line))) == (None, meant)


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ("AD out", "Line 2, move 1 (AD out): AD is already home."),
        ("8H to temp", "8H has another card on it."),
        ("TD to JC", "JC is not at the free end of a column."),
        ("3D to 5C", "5C is not at the free end of a column."),
        ("8H to TD", "Neither 8H nor a run that ends in it fits on TD."),
        ("7S to space, KD to space", "No column is empty."),
        ("KC to temp, KD to temp, KH to temp, QC to temp", "No cell is free."),
    ],
)
def test_a_refusal_names_the_cards(written, message):
    assert message in explain_refusal(verdict_on(written).refusal)


def test_a_misprinted_one_is_quoted_whole():
    with pytest.raises(UnreadableError) as raised:
        verdict_on("9S to TD\n3D to tmep")
    error = raised.value
    assert (error.fault, error.line, error.details) == (Fault.NOT_A_MOVE, 3, {"word": "3D to tmep"})
