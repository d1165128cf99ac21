import random

import pytest
from django.core.management import call_command

from games.freecell.rules import Variant
from games.live.race import GameStatus
from leaderboard.models import Standing
from tests.support.engine import guests


def standings():
    return set(Standing.objects.values_list("board", "player", "score", "tiebreak", "game"))


def games_by_board():
    return dict(Standing.objects.values_list("board", "game"))


@pytest.mark.parametrize("times", [(50, 70, 60), (70, 60, 50)])
def test_a_player_has_one_row_with_their_best_win(finish, times):
    (ann,) = guests("Ann")
    games = {time_ms: finish(ann, time_ms) for time_ms in times}
    assert Standing.objects.get().game_id == games[50]


def test_deals_and_variants_never_mix(finish):
    (ann,) = guests("Ann")
    expected = {
        "fastest/freecell/1": finish(ann, 90),
        "fastest/relaxed/1": finish(ann, 10, variant=Variant.RELAXED),
        "fastest/freecell/8589934591": finish(ann, 20, number=2**33 - 1),
    }
    assert games_by_board() == expected


def test_only_wins_without_a_handicap_are_ranked(finish):
    (ann,) = guests("Ann")
    finish(ann, 10, status=GameStatus.RESIGNED)
    finish(ann, 10, cells=3)
    assert games_by_board() == {}


def test_a_rebuild_gives_what_the_games_gave_one_by_one(finish):
    choose, players = random.Random(1).choice, guests(*"ABCD")
    for _ in range(60):
        finish(
            choose(players),
            choose([10, 20, 30]),
            number=choose([1, 2]),
            status=choose([GameStatus.WON, GameStatus.WON, GameStatus.RESIGNED]),
            starts_at=choose([1, 2]),
            variant=choose(list(Variant)),
        )
    live = standings()
    Standing.objects.update(score=0)
    call_command("rebuild_leaderboards")
    assert len(live) > 10
    assert standings() == live
