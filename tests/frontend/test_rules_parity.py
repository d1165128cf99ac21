"""The rules exist twice, and the browser's must answer exactly as the server's do."""

import json
import random
import subprocess
from dataclasses import asdict
from itertools import accumulate, cycle, product
from pathlib import Path

from games.freecell.deals import LAST_DEAL, deal
from games.freecell.notation import CELLS, COLUMNS, HOME, MalformedMoveError, Move
from games.freecell.play import Action, Play
from games.freecell.progress import percent_done
from games.freecell.refusals import IllegalMoveError, Reason, RunTooLongError
from games.freecell.rules import Rules, Variant
from tests.support.reference import SOLUTIONS

ALL_RULES = [Rules(*choice) for choice in product(Variant, range(5), (True, False))]
PILES = COLUMNS + CELLS + HOME
OTHER_ACTIONS = ["undo", "restart", "resign", "", "9a", "1e", "12v0", "12v10", "1a\n", "1A"]


def ask_javascript(deals=(), positions=(), games=()):
    answers = subprocess.run(
        ["node", Path(__file__).parent / "js" / "answers.js"],
        input=json.dumps({"deals": deals, "positions": positions, "games": games}),
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    return json.loads(answers.stdout)


def generate_plays(chance):
    """Every board of every known solution, under changing rules and a few random moves on."""
    all_rules = cycle(ALL_RULES)
    for known in SOLUTIONS:
        solving = Play(Rules(Variant(known["variant"]), autoplay=False), deal(known["deal"]))
        for move in known["without_autoplay"]:
            play = Play(next(all_rules), solving.board)
            for _ in range(chance.randrange(3)):
                if moves := list(play.rules.legal_moves(play.board)):
                    play = play.move(chance.choice(moves))
            yield play
            solving = solving.apply(Action.parse(move))


def actions_to_try(chance, legal):
    def any_move(piles):
        length = chance.choice(["", "", "", "v1", "v2", "v3", "v5", "vA", "vd"])
        return chance.choice(piles) + chance.choice(piles) + length

    return [
        *chance.sample(legal, min(len(legal), 5)),
        *(any_move(piles) for piles in [PILES, COLUMNS] * 10),
        *chance.sample(OTHER_ACTIONS, 3),
    ]


def outcome(play, action):
    try:
        after = play.apply(Action.parse(action))
    except RunTooLongError as error:
        return [error.reason, error.cards, error.room]
    except IllegalMoveError as error:
        return error.reason
    except MalformedMoveError:
        return "malformed"
    return [after.board.to_data(), after.moves, after.board.home, after.board.is_won]


def test_both_give_the_same_moves_boards_and_refusals():
    chance = random.Random(1)
    questions, expected = [], []
    for play in generate_plays(chance):
        legal = [str(move) for move in play.rules.legal_moves(play.board)]
        actions = actions_to_try(chance, legal)
        questions.append(
            {
                "rules": asdict(play.rules),
                "board": play.restart().board.to_data(),
                "line": [str(move) for move in play.line],
                "actions": actions,
            }
        )
        expected.append({"legal": legal, "outcomes": {a: outcome(play, a) for a in actions}})

    answers = ask_javascript(positions=questions)["positions"]

    for question, answer, right in zip(questions, answers, expected, strict=True):
        assert answer == right, question
    assert len(questions) > 3000
    everything = json.dumps(expected)
    assert [reason for reason in Reason if f'"{reason}"' not in everything] == []


def test_both_deal_the_same_cards():
    edges = [1, 2**31 - 1, 2**31, 2**32 - 1, 2**32, LAST_DEAL]
    numbers = edges + random.Random(1).sample(range(1, LAST_DEAL), 2000)
    assert ask_javascript(deals=numbers)["deals"] == [deal(n).to_data() for n in numbers]


def test_both_count_the_same_progress():
    games, expected = [], []
    for known in SOLUTIONS:
        rules, number = Rules(Variant(known["variant"]), autoplay=False), known["deal"]
        line = known["without_autoplay"]
        games.append({"rules": asdict(rules), "number": number, "line": line})
        _, *boards = accumulate(map(Move.parse, line), rules.play, initial=deal(number))
        expected.append([percent_done(board, number, rules.variant) for board in boards])
    assert ask_javascript(games=games)["games"] == expected
