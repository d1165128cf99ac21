"""What a move of a winning line is for, in terms that a player would use. Pure."""

from collections.abc import Sequence
from enum import StrEnum
from itertools import accumulate
from typing import NamedTuple

from games.freecell.board import Board
from games.freecell.cards import RANK, SUIT, Card
from games.freecell.notation import CELLS, COLUMNS, HOME, Move
from games.freecell.rules import Rules

# Further ahead than this, nobody would see the connection.
FORESIGHT = 6


class Aim(StrEnum):
    WINS = "wins"
    GOES_HOME = "goes_home"
    FREES_CARD = "frees_card"
    EMPTIES_COLUMN = "empties_column"
    FREES_CELL = "frees_cell"
    DIGS_FOR = "digs_for"
    UNCOVERS = "uncovers"
    BUILDS_ON = "builds_on"
    MAKES_ROOM = "makes_room"


class Purpose(NamedTuple):
    aim: Aim
    card: Card | None = None


def purpose_of_first(line: Sequence[Move], board: Board, rules: Rules) -> Purpose:
    move = line[0]
    _, after, *later = accumulate(line[:FORESIGHT], rules.play, initial=board)
    if after.is_won:
        return Purpose(Aim.WINS)
    if move.source in CELLS:
        card = board.cells[CELLS.index(move.source)]
        return Purpose(Aim.GOES_HOME, card) if move.target == HOME else Purpose(Aim.FREES_CELL)
    source = COLUMNS.index(move.source)
    if move.target == HOME:
        return Purpose(Aim.GOES_HOME, board.columns[source][-1])

    left_behind = (
        Rules(rules.variant, rules.cells, autoplay=False).play(board, move).columns[source]
    )
    if not left_behind:
        return Purpose(Aim.EMPTIES_COLUMN)
    uncovered = left_behind[-1]
    if after.foundations[SUIT[uncovered]] + 1 >= RANK[uncovered] and _gets_home(
        uncovered, later[0] if later else after
    ):
        return Purpose(Aim.FREES_CARD, uncovered)
    for ahead in later:
        if reached := [card for card in left_behind if _gets_home(card, ahead)]:
            card = min(reached, key=RANK.__getitem__)
            return Purpose(Aim.UNCOVERS if card == uncovered else Aim.DIGS_FOR, card)
    if any(move.source in (each.source, each.target) for each in line[1:FORESIGHT]):
        return Purpose(Aim.UNCOVERS, uncovered)
    if move.target in COLUMNS and (target := board.columns[COLUMNS.index(move.target)]):
        return Purpose(Aim.BUILDS_ON, target[-1])
    return Purpose(Aim.MAKES_ROOM)


def _gets_home(card: Card, board: Board) -> bool:
    return board.foundations[SUIT[card]] >= RANK[card]
