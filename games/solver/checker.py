"""Checks lines in bulk. The rules engine does the same, but takes longer than a search does."""

from collections.abc import Sequence

import numpy as np

from games.freecell.board import Board
from games.freecell.cards import DECK, SUITS
from games.freecell.notation import Move
from games.freecell.rules import Rules
from games.solver.encoding import VARIANTS, decode_line, encode_board, encode_line
from games.solver.kernels.checking import Piles, replay
from games.solver.kernels.positions import PILES


class Checker:
    """It owns its piles, so each thread needs its own."""

    def __init__(self) -> None:
        shapes = (PILES, len(DECK)), PILES, len(SUITS)
        self._piles = Piles(*(np.zeros(shape, np.int64) for shape in shapes))

    def as_written(
        self, board: Board, rules: Rules, line: Sequence[Move]
    ) -> tuple[Move, ...] | None:
        """Return the line with its lengths as notation needs them, or None unless it wins."""
        packed = np.array(encode_line(line), np.int64)
        layout, variant = encode_board(board, rules), VARIANTS[rules.variant]
        wins = replay(self._piles, layout, variant, rules.cells, rules.autoplay, packed)
        return decode_line(packed.tolist()) if wins else None
