"""The weights that steer the searches."""

from games.freecell.rules import Variant
from games.solver.kernels.scoring import Weights

_START = Weights(10, 20, 10, 80, 30, 0, 20, 1, 20, 20, 10, 5, 2, 6, 3, 4, 5)
QUICK = dict.fromkeys(Variant, _START)
SHORT = dict.fromkeys(Variant, _START._replace(move=0))
