from hypothesis import given
from hypothesis import strategies as st

from games.deals.turning import Turn, find_turn
from games.solver.answers import Verdict


def verdicts(winnable, unknown, lost):
    return [Verdict.WINNABLE] * winnable + [Verdict.UNKNOWN] * unknown + [Verdict.LOST] * lost


@given(st.integers(0, 200), st.integers(0, 20), st.integers(1, 200))
def test_both_edges_are_found_in_a_few_searches(winnable, unknown, lost):
    truth, asked = verdicts(winnable, unknown, lost), []

    turn = find_turn(len(truth) - 1, lambda made: asked.append(made) or truth[made])

    assert turn == Turn(Verdict.LOST, winnable - 1 if winnable else None, winnable + unknown)
    assert len(asked) == len(set(asked)) <= 20


@given(st.integers(0, 30), st.integers(0, 30), st.sets(st.integers(0, 60)))
def test_whatever_is_unknown_nothing_false_is_claimed(winnable, lost, unknown):
    truth = verdicts(winnable + 1, 0, lost)

    turn = find_turn(len(truth) - 1, lambda n: Verdict.UNKNOWN if n in unknown else truth[n])

    assert turn.verdict in (truth[-1], Verdict.UNKNOWN)
    assert turn.last_winnable is None or truth[turn.last_winnable] is Verdict.WINNABLE
    assert turn.first_lost is None or truth[turn.first_lost] is Verdict.LOST
