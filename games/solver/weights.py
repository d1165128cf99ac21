"""The weights that steer the searches, as `python -m bench.solver_weights` tuned them."""

from games.freecell.rules import Variant
from games.solver.kernels.scoring import Weights

# For reaching a win through few positions.
QUICK = {
    Variant.FREECELL: Weights(80, 37, 25, 217, 109, 1, 91, 7, 101, 30, 8, 23, 3, 11),
    Variant.BAKERS: Weights(78, 7, 38, 489, 89, 2, 46, 3, 115, 29, 10, 34, 5, 3),
    Variant.RELAXED: Weights(141, 12, 17, 259, 61, 1, 65, 4, 217, 23, 2, 16, 2, 14),
}

# For reaching it in few moves, by a beam. `move` is not tuned: it counts only when they steer a
# best-first search, as a second opinion.
SHORT = {
    Variant.FREECELL: Weights(40, 16, 18, 189, 87, 3, 55, 11, 73, 74, 6, 22, 10, 11),
    Variant.BAKERS: Weights(40, 15, 5, 196, 106, 1, 25, 4, 48, 47, 12, 23, 1, 1),
    Variant.RELAXED: Weights(40, 9, 21, 200, 90, 0, 98, 1, 52, 247, 6, 17, 1, 7),
}
