from functools import reduce

import pytest

from games.freecell.play import Action
from games.freecell.refusals import IllegalMoveError
from games.freecell.rules import Rules
from games.race.history import (
    EMPTY_DIGEST,
    MAX_ACTIONS,
    Entry,
    GameHistory,
    Submission,
    extend_digest,
)
from tests.support.reference import solution
from tests.support.refusals import refused


def after(*texts):
    return GameHistory(Rules(), 1, [Entry(0, Action.parse(text)) for text in texts])


def submission(seq, text, base=None):
    return Submission(seq, Action.parse(text), base)


def digest(*texts):
    return reduce(extend_digest, map(Action.parse, texts), EMPTY_DIGEST)


def test_the_digest_is_as_documented():
    assert digest() == 2166136261
    assert digest("5a", "undo") == 3992380617


def test_undo_and_restart_shorten_the_line_but_not_the_history():
    attempt = after("1a", "restart", "5a", "5b", "undo")
    assert (attempt.seq, attempt.play.moves, attempt.undos) == (5, 1, 1)
    assert attempt.play.board == after("5a").play.board


def test_only_the_same_action_on_the_same_history_is_a_repeat():
    attempt = after("5a", "5b")
    assert attempt.has(submission(2, "5b"))
    assert attempt.has(submission(2, "5b", digest("5a")))
    assert not attempt.has(submission(2, "5b", digest("1a")))
    assert not attempt.has(submission(2, "5c"))
    assert not attempt.has(submission(3, "5b"))


@pytest.mark.parametrize(
    ("history", "sent", "code"),
    [
        (["5a"], submission(1, "1a"), "seq_used"),
        (["5a"], submission(3, "5b"), "seq_gap"),
        (["5a"], submission(2, "5b", digest("1a")), "diverged"),
        (["resign"], submission(2, "5a"), "game_over"),
        (solution(), submission(len(solution()) + 1, "undo"), "game_over"),
    ],
)
def test_an_action_out_of_turn_is_refused(history, sent, code):
    with refused(code):
        after(*history).check(sent)


def test_checking_changes_nothing():
    attempt = after("5a")
    attempt.check(submission(2, "5b", digest("5a")))
    with pytest.raises(IllegalMoveError):
        attempt.check(submission(2, "5a"))
    assert (attempt.seq, attempt.play.board) == (1, after("5a").play.board)


def test_a_game_that_has_used_up_its_actions_can_still_be_resigned():
    attempt = after(*["restart"] * MAX_ACTIONS)
    with refused("too_many_actions"):
        attempt.check(submission(MAX_ACTIONS + 1, "5a"))
    assert attempt.check(submission(MAX_ACTIONS + 1, "resign")) is attempt.play
