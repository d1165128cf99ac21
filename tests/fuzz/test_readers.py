"""Whatever a file holds, the readers give a result or one of their own errors."""

import json
import random

import pytest

from games.freecell.cards import DECK
from games.freecell.deals import deal
from games.freecell.notation import Move
from games.freecell.rules import Rules
from games.imports.storing import MAX_MOVES, MAX_SOLUTIONS
from games.solutions import scanning
from games.solutions.boards import read_board
from games.solutions.budget import MOST_IDLE_LINES, Budget
from games.solutions.checking import check
from games.solutions.faults import Fault, UnreadableError
from games.solutions.reading import Start, read_solutions
from games.solutions.text import MAX_BYTES, decode
from games.solutions.wording import explain_fault, explain_note, explain_refusal
from games.solutions.writing import write_solution
from tests.support.effort import EFFORT
from tests.support.reference import solution


def marked(board):
    homes = " ".join(
        f"{suit}-{'0A23456789TJQK'[n]}" for suit, n in zip("CDHS", board.foundations, strict=True)
    )
    cells = " ".join(card or "-" for card in board.cells)
    columns = "".join(f": {' '.join(column)}\n" for column in board.columns)
    return f"Foundations: {homes}\nFreecells: {cells}\n{columns}"


DEALT = deal(1)
MOVED = Rules().play(DEALT, Move.parse("5a"))
ROWS = [[column[depth] for column in DEALT.columns if depth < len(column)] for depth in range(7)]
IN_ROWS = "".join(f" {'  '.join(row)}\n" for row in ROWS)
BOARDS = [
    "\n".join(map(" ".join, DEALT.columns)),
    IN_ROWS,
    IN_ROWS.replace("T", "10").replace("H", "♥"),
    f"                H-0 C-0 D-0 S-0\n --  --  --  --\n{IN_ROWS}",
    marked(MOVED),
    "".join(f"Column {n}: {', '.join(cards)}\n" for n, cards in enumerate(DEALT.columns, start=1)),
    "1,2,3,4,5,6,7,8\n" + "\n".join(map(",".join, ROWS)),
    "Home: KC KD JH JS\nKH    KS\nQS    QH",
    "   QH       KC KD JH JS\n   KH    KS\n   QS",
]
SOLUTIONS = [
    write_solution("#1 Ada (fast)", Rules(cells=3), DEALT, []) + " ".join(solution()),
    "Subject: Game #1\n> 1. 5a (good)\n> 2. 5b\n\n#617 Bo 8a 8b 13v2\nThanks, Bo",
    f"{IN_ROWS}\n5a 5b 5c",
    "1:5r5r5r5rb28ra87rb758",
    "#1\n6C to temp\n8H to a free cell\n3D -> 4H, AS out\n9C to empty pile",
    f"-=-=-=-=\n{marked(DEALT)}\n====\nMove a card from stack 4 to freecell 0\n\n{marked(MOVED)}",
    f"{marked(DEALT)}\n====\n{marked(MOVED)}\nThis game is solveable.",
    json.dumps(
        {"deal": 1, "variant": "freecell", "cells": 4, "autoplay": True, "line": ["5a", "13v2"]}
        | {"player": {"name": "Ada"}}
    ),
]
SPLINTERS = [
    *'\n\r\t :#-=()[]{}",.v0\x00\ufeff²٣ſİ♠',
    *("9" * 5000, "\\ud800", "\\u0000", "null", "1e999", "10", "hh", "v0", "vf", "H-K", "H-", "AS"),
    *("Foundations:", "Freecells:", "#0", "[bakers, cells 0, autoplay off]", "freecell 7", "\n\n"),
]
ENCODINGS = ["utf-8"] * 8 + ["utf-16", "utf-16-be", "utf-32", "cp1252"]


def mutated(text, chance):
    for _ in range(chance.randint(1, 3)):
        joint = chance.choice(["", " ", "\n"])
        parts = text.split(joint) if joint else list(text)
        here, there = chance.randint(0, len(parts)), chance.randint(0, len(parts))
        new = chance.choice([[], [chance.choice(SPLINTERS)], parts[there : there + 2]])
        parts[here : here + chance.choice([0, 1, 1, 3])] = new
        text = joint.join(parts)
    return text


def files_like(samples):
    chance = random.Random(1)
    for _ in range(1000 * EFFORT):
        data = mutated(chance.choice(samples), chance).encode(chance.choice(ENCODINGS), "replace")
        noise, cut = chance.randbytes(chance.randint(0, 60)), chance.randint(0, len(data))
        yield chance.choice([*[data] * 7, noise, data[:cut], data[:cut] + noise + data[cut:]])


def require_printable(text):
    assert len(text.encode()) < 1000
    assert "\x00" not in text


def require_whole(board):
    cards = [card for pile in (*board.columns, board.cells) for card in pile if card]
    assert (len(board.columns), len(board.cells)) == (8, 4)
    assert len(cards) == len({*cards} & {*DECK}) == 52 - board.home


def outcomes_of(read, samples):
    outcomes = set()
    for data in files_like(samples):
        try:
            outcomes.add(read(decode(data)))
        except UnreadableError as error:
            require_printable(explain_fault(error))
            outcomes.add(error.fault)
        except Exception as error:
            error.add_note(f"Reading {data!r:.2000}")
            raise
    return outcomes


def test_a_board_is_whole_or_clearly_refused():
    outcomes = outcomes_of(lambda text: require_whole(read_board(text)), BOARDS)
    assert outcomes >= {None, Fault.NOT_A_CARD, Fault.MISTAKEN_CARDS, Fault.BAD_SHAPE}


def test_a_solution_gets_a_verdict_or_is_clearly_refused():
    def read(text):
        for found in read_solutions(text, Start.of_deal(1) if len(text) % 4 == 0 else None):
            verdict = check(found, extra_tries=20)
            require_whole(verdict.play.board)
            refusals = [explain_refusal(verdict.refusal)] if verdict.refusal else []
            for words in (found.remark, *refusals, *map(explain_note, verdict.notes)):
                require_printable(words)
        return verdict.result

    outcomes = outcomes_of(read, SOLUTIONS)
    assert outcomes >= {"unfinished", "illegal", Fault.NOT_A_MOVE, Fault.BAD_JSON, Fault.NO_DEAL}


@pytest.mark.parametrize("piece", ["x\n", "x ", "hello there\n", "#1 Ada L.\n", "1a 2b 3c 4d\n"])
def test_a_megabyte_of_nonsense_is_refused_with_most_of_it_unread(piece, monkeypatch):
    read, read_title = [], scanning.read_title
    monkeypatch.setattr(scanning, "read_title", lambda line: read.append(line) or read_title(line))

    with pytest.raises(UnreadableError) as refusal:
        read_solutions(piece * (MAX_BYTES // len(piece)), None, Budget(MAX_SOLUTIONS, MAX_MOVES))

    assert refusal.value.fault in (Fault.TOO_MUCH_TEXT, Fault.TOO_MANY_MOVES)
    assert sum(map(len, read)) < MAX_BYTES / 10


def test_a_rule_after_every_move_is_not_nonsense():
    text = "#1\n" + "Move a card from stack 4 to freecell 0\n\n====\n" * 2 * MOST_IDLE_LINES
    [found] = read_solutions(text, None, Budget(MAX_SOLUTIONS, MAX_MOVES))
    assert len(found.moves) == 2 * MOST_IDLE_LINES
