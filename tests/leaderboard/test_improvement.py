from django.test import Client

from games.models import Game, Race
from leaderboard.improvement import charted_wins
from tests.support.archive import finish
from tests.support.engine import guests

S = 1000


def test_thinking_is_the_sum_of_the_long_pauses_and_is_read_once(
    storage, django_assert_num_queries
):
    (ann,) = guests("Ann")
    finish(ann, 60 * S)
    moments = [10 * S, 11 * S, 14 * S, 18 * S, 60 * S]
    Game.objects.update(history={"format": 1, "actions": [[at, "1a"] for at in moments]})

    assert [win.thinking_ms for win in charted_wins(ann.games.all())] == [56 * S]
    with django_assert_num_queries(2):
        assert [win.thinking_ms for win in charted_wins(ann.games.all())] == [56 * S]


def test_a_long_career_is_sampled_from_its_first_win(storage, monkeypatch):
    monkeypatch.setattr("leaderboard.improvement.LATEST_WINS", 2)
    monkeypatch.setattr("leaderboard.improvement.MOST_SAMPLED", 3)
    (ann,) = guests("Ann")
    for number in range(1, 13):
        finish(ann, 60 * S, moves=number, number=number, starts_at=number)
    assert [win.moves for win in charted_wins(ann.games.all())] == [1, 5, 9, 11, 12]


def test_a_profile_charts_rolling_medians_that_one_long_game_does_not_flatten(storage):
    (ann,) = guests("Ann")
    for number, (seconds, moves) in enumerate([(200, 80)] * 10 + [(100, 60)] * 9 + [(9000, 60)]):
        finish(ann, seconds * S, moves, number=number + 1, starts_at=number + 1)
    finish(ann, None, number=99)
    Race.objects.update(par=40)

    charts = Client().get(f"/players/{ann.pk}").context["charts"]

    assert [(each["title"], each["first_median"], each["median"]) for each in charts] == [
        ("Winning times", "3:20", "1:40"),
        ("Moves a second", "0.40", "0.60"),
        ("Thinking time", "0:00", "0:00"),
        ("Moves over par", "40", "20"),
    ]
    assert charts[0]["levels"] == ["3:30", "2:30", "1:30"]
