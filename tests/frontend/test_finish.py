"""The table finishes a game by itself, which must not keep a player from making par."""

import json
import subprocess
from dataclasses import asdict
from pathlib import Path

from games.freecell.deals import deal
from games.freecell.notation import Move
from games.freecell.rules import Rules
from games.solver.lines import wins

# Foundation moves alone would take four in place of the last.
NUMBER = 169614
LINE = str.split(
    "8a 13 1b 1c 31 38 3d 3h 61 56 5h 31 d1 83 8h 47 85 86 58v2 51 58 68 25 75 4d 75 48 47 74 27 "
    "2c 64"
)


def as_played(games):
    script = Path(__file__).parent / "js" / "finishes.js"
    return json.loads(subprocess.check_output(["node", script], input=json.dumps(games), text=True))


def test_the_finish_takes_a_shorter_way_than_foundation_moves():
    [line] = as_played([{"rules": asdict(Rules()), "number": NUMBER, "line": LINE}])

    assert wins(deal(NUMBER), Rules(), [Move.parse(move) for move in line])
    assert len(line) == len(LINE)
