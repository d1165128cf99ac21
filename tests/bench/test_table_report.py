from dataclasses import replace

import pytest

from bench.gameplay import Recording
from bench.table_report import game_misses, game_table, shift_misses, visit_table, weight_misses
from bench.visits import Visit

PAINTED = {"pointerdown": [9.0] * 80, "pointermove": [9.0] * 80, "pointerup": [33.0] * 80}
GAME = Recording([(0, 0, 9, 9)] * 80, 2.5, PAINTED, [16] * 80, [], 8000, [200, 230], 0.5)
HOME = Visit("home", 60, 80_000, 25_000, 0, [], 2500, 0.5)


def with_slow_drops(count):
    return {"painted_ms": PAINTED | {"pointerup": [9] * (80 - count) + [60] * count}}


def test_figures_at_the_targets_pass():
    assert [*game_misses(GAME), *weight_misses([HOME]), *shift_misses([HOME])] == []


def test_fewer_than_one_slow_drop_in_twenty_pass():
    assert list(game_misses(replace(GAME, **with_slow_drops(3)))) == []


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (with_slow_drops(5), "A drop is painted in 60.0 ms"),
        ({"long_tasks_ms": [51, 70]}, "2 long task(s), of up to 70 ms"),
        ({"acks_ms": [25, 230]}, "the socket was not delayed"),
        ({"moves_per_s": 1.7}, "Only 1.7 moves a second"),
    ],
)
def test_a_game_that_misses_says_how(change, words):
    (miss,) = game_misses(replace(GAME, **change))
    assert words in miss


def test_a_page_that_misses_says_how():
    page = replace(HOME, body_bytes=80_001, shift=0.0002, shifted=["clock"])
    assert list(weight_misses([page])) == ["home weighs 80,001 bytes; the target is 80,000."]
    assert list(shift_misses([page])) == ["home shifts its layout by 0.0002: ['clock']."]


def test_the_tables_give_each_side_its_own_figures():
    words = " ".join(game_table(GAME, replace(GAME, cpu_ms=800)).split())
    assert "main thread per move, CPU ms 100.0 10.0" in words
    assert "60 80.0 KB 25.0 KB 0.0000 2500 ms 0.5" in " ".join(visit_table([HOME]).split())
