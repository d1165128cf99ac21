from collections import Counter

import pytest
from django.core.management import call_command
from django.db.models import Count

from bench.boards import timing
from bench.boards.figures import Figures, Sample
from bench.boards.loading import load
from bench.boards.population import TODAY, Population
from games.models import Game
from leaderboard.models import RatingChange, Standing

STEADY = [Sample(ms=10, cpu_ms=1, queries=5)] * 20


def test_a_generated_site_answers_every_request_and_is_left_as_it_was(storage, monkeypatch):
    # Closing the connection would end the test's transaction.
    monkeypatch.setattr(timing.connection, "close", lambda: None)
    load(Population(100))
    ratings = list(RatingChange.objects.order_by("pk").values())
    call_command("rebuild_leaderboards")
    rows = Counter(Standing.objects.values_list())

    assert all(timing.time_request(name).queries for name in timing.route_names())
    assert timing.time_archiving(is_heavy=True, is_daily=True).queries

    games = Game.objects.aggregate(games=Count("pk"), players=Count("player", distinct=True))
    assert games == {"games": 1000, "players": 100}
    assert Game.objects.filter(day=TODAY).count() == 100
    assert list(RatingChange.objects.order_by("pk").values()) == ratings
    assert Counter(Standing.objects.values_list()) == rows


@pytest.mark.parametrize(
    ("large", "target_ms", "failures"),
    [
        ([Sample(30, 1, 5)] * 20, 30, []),
        ([Sample(31, 1, 5)] * 20, 50, ["top: 3.10 × its time with a tenth of the data."]),
        ([Sample(10, 1, 6)] * 20, 50, ["top: 6 queries, but 5 with a tenth of the data."]),
        (
            STEADY[2:] + [Sample(25, 1, 5)] * 2,
            20,
            ["top: 25.0 ms at the 95th percentile; the target is 20 ms."],
        ),
    ],
)
def test_each_missed_target_is_named(large, target_ms, failures):
    assert Figures("top", STEADY, large).failures(target_ms) == failures
