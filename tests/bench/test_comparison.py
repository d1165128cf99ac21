from collections import Counter

from bench.comparison import Comparison
from bench.load import LoadRound


def rounds(*cpu_s, faults=()):
    return [LoadRound(100, each, 1.0, [0.01, 0.02], Counter(faults)) for each in cpu_s]


def test_the_target_is_held_against_the_median_of_paired_rounds():
    comparison = Comparison(echo=rounds(1, 2, 1), real=rounds(3, 8, 9))
    assert "4.00 × the echo's (rounds: 3.00 to 9.00)" in comparison.table()
    assert comparison.failures(target=4) == []
    assert comparison.failures(target=3.9) == [
        "A move costs 4.00 × the echo's CPU; the target is 3.9 ×."
    ]


def test_an_echo_too_brief_to_measure_does_not_pass():
    assert Comparison(echo=rounds(0), real=rounds(0)).failures(target=4)


def test_a_fault_in_any_round_fails_however_cheap_the_moves():
    comparison = Comparison(echo=rounds(1, 1), real=rounds(1, faults=["was lost"]) + rounds(1))
    assert comparison.failures(target=4) == ["A socket was lost (1×)."]
