import json

import pytest

from games.freecell.rules import Rules, Variant
from games.solutions.checking import Result, check
from games.solutions.faults import Fault, UnreadableError
from games.solutions.reading import read_solutions
from tests.support.reference import solution

GAME = {"deal": 1, "variant": "freecell", "cells": 4, "autoplay": True, "line": solution()}
START = {"deal": 2, "line": ["1a"]}


def saved(**changes):
    return json.dumps(GAME | changes, indent=2)


def test_a_saved_win_wins():
    [found] = read_solutions("\ufeff" + saved(player={"name": "Ada"}))
    verdict = check(found)
    assert (found.start.deal, found.remark, verdict.result) == (1, "Ada", Result.WON)
    assert [*map(str, verdict.play.line)] == solution()


def test_its_rules_are_kept():
    [found] = read_solutions(saved(variant="bakers", cells=1, autoplay=False, line=["5a", "5b"]))
    assert (found.rules, check(found).at) == (Rules(Variant.BAKERS, 1, autoplay=False), 2)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (saved()[:-9], Fault.BAD_JSON),
        ('{"line": ' + "[" * 100_000, Fault.BAD_JSON),
        (saved(cells=5), Fault.BAD_JSON),
        (saved(variant="golf"), Fault.BAD_JSON),
        (saved(line=["5a", None]), Fault.NOT_A_MOVE),
        (saved(deal=0), Fault.NO_SUCH_DEAL),
        (saved(deal=None, line=[]), Fault.NO_DEAL),
    ],
    ids=lambda value: value[:12],
)
def test_a_damaged_one_is_refused(text, fault):
    with pytest.raises(UnreadableError) as raised:
        read_solutions(text)
    assert raised.value.fault is fault


def test_games_may_stand_in_code_fences_among_prose():
    text = (
        f"My wins:\n#1\n```json\n{saved()}\n```\nAnd a start:\n> ~~~\n> {json.dumps(GAME | START)}"
    )
    found = read_solutions(text)
    assert [(each.start.deal, len(each.moves)) for each in found] == [(1, 80), (2, 1)]


def test_a_fault_names_the_line_of_the_text():
    with pytest.raises(UnreadableError) as raised:
        read_solutions('```\n\n{"deal": 1,\n\n"cells" 4}\n```')
    assert (raised.value.fault, raised.value.line) == (Fault.BAD_JSON, 5)
