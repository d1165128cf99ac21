from dataclasses import replace
from itertools import count

from hypothesis import given

from games.freecell.cards import DECK
from games.freecell.notation import CELLS, COLUMNS, Move
from games.freecell.play import Play
from games.freecell.rules import Rules, Variant
from tests.support.boards import all_cards, plays


@given(plays())
def test_there_are_always_52_distinct_cards(play):
    assert all_cards(play.board) == sorted(DECK)
    for move in play.rules.legal_moves(play.board):
        assert all_cards(play.move(move).board) == sorted(DECK)


def single_moves(length, source, target, cells, spare_columns):
    """Carry a run a card at a time, knowing nothing of the formula for the limit."""
    if length <= len(cells) + 1 or not spare_columns:
        parked = cells[: length - 1]
        yield from (Move(source, cell) for cell in parked)
        yield Move(source, target)
        yield from (Move(cell, target) for cell in reversed(parked))
        return
    spare, *others = spare_columns
    yield from single_moves(length // 2, source, spare, cells, others)
    yield from single_moves(length - length // 2, source, target, cells, others)
    yield from single_moves(length // 2, spare, target, cells, others)


def empty_piles(rules, board):
    cells = [CELLS[index] for index in range(rules.cells) if not board.cells[index]]
    return cells, [name for name, pile in zip(COLUMNS, board.columns, strict=True) if not pile]


@given(plays().filter(lambda play: play.rules.variant is not Variant.RELAXED))
def test_a_run_moves_only_if_single_moves_could_do_it(play):
    rules, board = replace(play.rules, autoplay=False), play.board
    cells, columns = empty_piles(rules, board)
    for move in rules.legal_moves(board):
        if move.source in COLUMNS and move.target in COLUMNS:
            at_once, target = rules.play(board, move), COLUMNS.index(move.target)
            length = len(at_once.columns[target]) - len(board.columns[target])
            spare = [column for column in columns if column != move.target]
            by_hand = board
            for step in single_moves(length, move.source, move.target, cells, spare):
                before, by_hand = by_hand, rules.play(by_hand, step)
                assert cards_moved(before, by_hand) == 1
            assert by_hand == at_once


def cards_moved(before, after):
    def places(board):
        piles = [*board.columns, *[(card,) for card in board.cells]]
        return {(card, index) for index, pile in zip(count(), piles) for card in pile if card}

    return len(places(after) - places(before))


@given(plays())
def test_autoplay_leaves_no_safe_card(play):
    rules = Rules(play.rules.variant, play.rules.cells, autoplay=True)
    for move in list(rules.legal_moves(play.board))[:5]:
        board = Play(rules, play.board).move(move).board
        free = dict(zip(CELLS, board.cells, strict=True))
        free |= {name: pile[-1] for name, pile in zip(COLUMNS, board.columns, strict=True) if pile}
        homeward = [free[move.source] for move in rules.legal_moves(board) if move.target == "h"]
        assert not any(rules.is_safe(board, card) for card in homeward)
