from itertools import accumulate

import pytest

from games.freecell.deals import deal
from games.freecell.notation import Move
from games.freecell.progress import count_knots, percent_done
from games.freecell.rules import Rules, Variant
from tests.support.reference import SOLUTIONS


def test_a_knot_depends_on_the_variant():
    board = deal(1)._replace(columns=(("8S", "7H", "6H", "5H", "KC"), ("2D",), *[()] * 6))
    knots = {variant: count_knots(board, variant) for variant in Variant}
    assert knots == {"freecell": 3, "relaxed": 3, "bakers": 2}


def test_progress_is_the_share_of_knots_undone_rounded_down():
    board = Rules().play(deal(1), Move.parse("1a"))
    assert [count_knots(each, Variant.FREECELL) for each in (deal(1), board)] == [44, 43]
    assert [percent_done(each, 1, Variant.FREECELL) for each in (deal(1), board)] == [0, 2]


@pytest.mark.parametrize("known", SOLUTIONS, ids=lambda known: f"{known['variant']}{known['deal']}")
def test_no_move_loses_progress_and_only_the_last_reaches_100(known):
    rules, number = Rules(Variant(known["variant"]), autoplay=False), known["deal"]
    moves = map(Move.parse, known["without_autoplay"])
    boards = accumulate(moves, rules.play, initial=deal(number))
    progress = [percent_done(board, number, rules.variant) for board in boards]
    assert progress == sorted(progress)
    assert (progress[0], progress[-2], progress[-1]) == (0, 99, 100)
