import pytest

from games.freecell.notation import Move
from games.freecell.rules import Rules
from games.hints.purposes import purpose_of_first
from games.hints.wording import explain_purpose
from tests.support.boards import draw


@pytest.mark.parametrize(
    ("board", "line", "reason"),
    [
        (draw("AC 9D"), "1a", "frees the A♣"),
        (draw("AC 5S 9D"), "1a 1b", "digs towards the A♣"),
        (draw("9D | TS"), "12", "empties a column"),
        (draw("TS", cells="9D - - -"), "a1", "frees a cell"),
        (draw("KH TD", home="9D"), "1h", "takes the 10♦ home"),
        (draw("KH", cells="- TD - -", home="9D"), "bh", "takes the 10♦ home"),
        (draw("8S 9D | KH 7H"), "1a 21", "uncovers the 8♠"),
        (draw("KH 9D | TS"), "12", "builds on the 10♠"),
        (draw("KH 9D"), "1a", "makes room for later moves"),
        (draw("KC KD |||||||", home="QC QD KH KS"), "1a", "wins the game"),
    ],
)
def test_a_move_is_explained_by_what_it_leads_to(board, line, reason):
    moves = [Move.parse(text) for text in line.split()]

    assert explain_purpose(purpose_of_first(moves, board, Rules())) == reason


def test_without_autoplay_a_card_is_freed_when_the_next_move_takes_it_home():
    moves = [Move("1", "a"), Move("1", "h")]

    purpose = purpose_of_first(moves, draw("AC 9D"), Rules(autoplay=False))

    assert explain_purpose(purpose) == "frees the A♣"
