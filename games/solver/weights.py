"""The weights that steer the searches, as `python -m bench.solver_weights` tuned them."""

from games.freecell.rules import Variant
from games.solver.kernels.scoring import Weights

# For reaching a win through few positions.
QUICK = {
    Variant.FREECELL: Weights(52, 27, 19, 204, 54, 0, 32, 5, 56, 40, 8, 4, -1, 16, 1, 6, -1),
    Variant.BAKERS: Weights(52, 27, 19, 204, 54, 0, 32, 5, 56, 40, 8, 4, -1, 16, 1, 6, -1),
    Variant.RELAXED: Weights(52, 27, 19, 204, 54, 0, 32, 5, 56, 40, 8, 4, -1, 16, 1, 6, -1),
}

# For reaching it in few moves. A beam's positions have all taken as many, so `move` is idle.
SHORT = {
    Variant.FREECELL: Weights(0, 20, 10, 80, 50, 0, 32, 2, 30, 40, 20, 4, 0, 6, 1, 3, 0),
    Variant.BAKERS: Weights(0, 20, 10, 80, 50, 0, 32, 2, 30, 40, 20, 4, 0, 6, 1, 3, 0),
    Variant.RELAXED: Weights(0, 20, 10, 80, 50, 0, 32, 2, 30, 40, 20, 4, 0, 6, 1, 3, 0),
}
