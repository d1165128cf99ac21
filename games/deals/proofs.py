"""What is on record about a deal that has been in the pool."""

from typing import NamedTuple

from games.freecell.board import CELL_COUNT
from games.freecell.deals import deal
from games.freecell.notation import Move
from games.freecell.rules import Rules
from games.freecell.winnable import is_known_won_with_two_cells
from games.models import ProvenDeal
from games.solver.difficulty import Difficulty
from games.solver.lines import spell_out


class Proof(NamedTuple):
    line: tuple[Move, ...]
    difficulty: Difficulty

    @property
    def par(self) -> int:
        return len(self.line)


def find_proof(number: int, rules: Rules) -> Proof | None:
    """The deal's proof if it has one, with its line as played under `rules`."""
    if rules.cells != CELL_COUNT:
        return None
    row = ProvenDeal.objects.filter(deal=number, variant=rules.variant).first()
    if row is None:
        return None
    line = tuple(map(Move.parse, row.line.split()))
    return Proof(spell_out(deal(number), rules, line), Difficulty.of_band(row.band))


def is_proven_with_fewer_cells(number: int, rules: Rules) -> bool:
    """Whether the deal is known to be winnable under rules with two or three cells."""
    proven = ProvenDeal.objects.filter(
        deal=number, variant=rules.variant, fewest_cells__lte=rules.cells
    )
    return is_known_won_with_two_cells(rules.variant, number) or proven.exists()
