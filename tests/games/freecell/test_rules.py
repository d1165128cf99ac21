import pytest

from games.freecell.board import Board
from games.freecell.deals import deal
from games.freecell.notation import MalformedMoveError, Move
from games.freecell.play import Action, Play
from games.freecell.refusals import IllegalMoveError, Reason, RunTooLongError
from games.freecell.rules import Rules, Variant
from tests.support.boards import draw
from tests.support.reference import POSITIONS, SOLUTIONS

BY_HAND = Rules(autoplay=False)
SIX_CARDS = "8S 7H 6S 5H 4S 3H"


def play(board, line, rules=BY_HAND):
    return Play(rules, board).apply_all(map(Action.parse, line.split())).board


def test_legal_moves_match_the_reference():
    for known in POSITIONS:
        moves = Rules(Variant(known["variant"])).legal_moves(Board.from_data(known["board"]))
        assert sorted(map(str, moves)) == sorted(known["legal"]), known["board"]


@pytest.mark.parametrize(
    ("autoplay", "key"), [(True, "with_autoplay"), (False, "without_autoplay")]
)
def test_reference_solutions_win_on_their_last_move(autoplay, key):
    for known in SOLUTIONS:
        start = Play(Rules(Variant(known["variant"]), autoplay=autoplay), deal(known["deal"]))
        end = start.apply_all(map(Action.parse, known[key]))
        assert end.board.is_won
        assert not end.undo().board.is_won
        assert [str(move) for move in end.line] == known[key]


@pytest.mark.parametrize(
    ("cells", "columns", "limit"),
    [(0, 0, 1), (1, 0, 2), (2, 0, 3), (4, 0, 5), (1, 1, 4), (2, 1, 6), (2, 2, 12)],
)
def test_run_limit(cells, columns, limit):
    board = draw("KH" + "|" * columns, cells="- " * cells + "QC " * (4 - cells))
    assert BY_HAND.run_limit(board, to_empty_column=False) == limit


def test_an_empty_target_does_not_help_to_fill_itself():
    board = draw(f"{SIX_CARDS} | 9D |", cells="QC QD - -")
    assert len(play(board, "12").columns[1]) == 7
    assert play(board, "13v3").columns[2] == ("5H", "4S", "3H")
    with pytest.raises(RunTooLongError) as refusal:
        play(board, "13v4")
    assert (refusal.value.cards, refusal.value.room) == (4, 3)


def test_a_run_moves_as_its_single_moves_would():
    board = draw("KH 7S 6H | 8D", cells="QC QD QH -")
    assert play(board, "12") == play(board, "1d 12 d2")


def test_a_bare_move_into_an_empty_column_carries_one_card():
    assert play(draw(f"{SIX_CARDS} |"), "12").columns[1] == ("3H",)


def test_relaxed_runs_have_no_limit():
    board = draw(f"{SIX_CARDS} | 9D", cells="QC QD QH QS")
    assert play(board, "12", Rules(Variant.RELAXED)).columns[0] == ()


def test_bakers_game_builds_in_suit():
    board, bakers = draw("7S | 8S | 8D"), Rules(Variant.BAKERS)
    assert play(board, "12", bakers).columns[1] == ("8S", "7S")
    with pytest.raises(IllegalMoveError):
        play(board, "13", bakers)


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        ("h1", Reason.FROM_FOUNDATION),
        ("11", Reason.SAME_PILE),
        ("31", Reason.EMPTY_SOURCE),
        ("c1", Reason.EMPTY_SOURCE),
        ("1d", Reason.NO_SUCH_CELL),
        ("1a", Reason.CELL_OCCUPIED),
        ("1cv2", Reason.ONE_CARD_ONLY),
        ("1h", Reason.NOT_NEXT_HOME),
        ("13v7", Reason.NOT_A_RUN),
        ("14", Reason.DOES_NOT_FIT),
        ("12v5", Reason.DOES_NOT_FIT),
        ("12", Reason.RUN_TOO_LONG),
        ("undo", Reason.NOTHING_TO_UNDO),
    ],
)
def test_a_refusal_has_a_reason(action, reason):
    board = draw(f"2C {SIX_CARDS} | 9D | | 4D", cells="QC QD - -", home="AH")
    with pytest.raises(IllegalMoveError) as refusal:
        play(board, action, Rules(cells=3))
    assert refusal.value.reason is reason


@pytest.mark.parametrize("text", ["", "1", "19", "1e", "123", "12v", "12v0", "12v10", "12\n"])
def test_malformed_is_not_illegal(text):
    with pytest.raises(MalformedMoveError):
        Move.parse(text)


def test_a_count_is_hexadecimal():
    assert Move.parse("13vb").length == 11
    assert str(Move("1", "3", 12)) == "13vc"


class TestAutoplay:
    def test_takes_aces_and_twos_from_columns_and_cells(self):
        board = play(draw("3H AH 9C", cells="2H - - -"), "1b", Rules())
        assert (board.home, board.columns[0], board.cells[0]) == (2, ("3H",), None)

    @pytest.mark.parametrize(("home", "left"), [("2H 2C AS", ("3H",)), ("2H 2C 2S", ())])
    def test_keeps_a_card_down_until_both_lower_cards_are_home(self, home, left):
        assert play(draw("3H 9C", home=home), "1a", Rules()).columns[0] == left

    def test_takes_every_playable_card_in_bakers_game(self):
        assert play(draw("4H 3H 9C", home="2H"), "1a", Rules(Variant.BAKERS)).columns[0] == ()

    def test_waits_for_the_first_move(self):
        assert Play(Rules(), deal(2)).board.columns[0][-1] == "AS"

    def test_is_undone_with_its_move(self):
        board = draw("AH 9C")
        assert play(board, "1a", Rules()).home == 1
        assert play(board, "1a undo", Rules()) == board


def test_the_line_is_what_stands_after_undo_and_restart():
    start = Play(Rules(), deal(1))
    end = start.apply_all(map(Action.parse, ["1a", "2b", "restart", "5a", "5b", "undo", "6c"]))
    assert ([str(move) for move in end.line], end.moves) == (["5a", "6c"], 2)
    assert end.restart().board == deal(1)
