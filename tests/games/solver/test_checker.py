"""The compiled checker agrees with the rules engine, on lines that win and on spoiled ones."""

from collections import Counter
from random import Random

import pytest

from games.freecell.deals import deal
from games.freecell.notation import CELLS, COLUMNS, HOME, Move
from games.freecell.rules import Rules, Variant
from games.solutions.writing import unambiguous
from games.solver.checker import Checker
from games.solver.lines import wins


def spoiled(line, random):
    index = random.randrange(len(line))
    before, move, after = line[:index], line[index], line[index + 1 :]
    yield (*before, *after)
    yield (*before, *after[:1], move, *after[1:])
    yield (*before, move._replace(length=random.choice([None, 1, 2, 3, 5])), *after)
    yield (*before, move._replace(target=random.choice(COLUMNS + CELLS + HOME)), *after)
    yield (*before, Move(*random.sample(COLUMNS + CELLS, 2)), move, *after)


@pytest.mark.parametrize("variant", Variant)
@pytest.mark.parametrize("autoplay", [True, False])
def test_it_judges_and_writes_as_the_rules_engine_does(solver, variant, autoplay):
    checker, random, verdicts = Checker(), Random(1), Counter()
    for number in range(1, 31):
        rules, board = Rules(variant, random.choice([3, 4]), autoplay), deal(number)
        if not (line := solver.solve(board, rules, 20_000).line):
            continue
        # Under other rules, the same line meets the limits on cells and runs.
        others = Rules(random.choice([*Variant]), random.randrange(5), autoplay)
        cases = [(rules, each) for _ in range(4) for each in spoiled(line, random)]
        for judged_by, each in (rules, line), (others, line), *cases:
            is_win = wins(board, judged_by, each)
            expected = tuple(unambiguous(judged_by, board, each)) if is_win else None
            assert checker.as_written(board, judged_by, each) == expected, (number, each)
            verdicts[is_win] += 1
    assert min(verdicts[True], verdicts[False]) > 30
