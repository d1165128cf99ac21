import pytest

from games.freecell.deals import deal
from games.models import Game
from games.race.seats import GameStatus, Progress, is_suspect
from tests.support.api import Caller
from tests.support.engine import age, guests, play, run_worker, running_race
from tests.support.reference import solution


@pytest.mark.parametrize(
    ("at_ms", "moves", "closing_moves", "expected"),
    [
        (4999, 10, 0, True),
        (5000, 30, 0, False),
        (10_000, 60, 0, False),
        (10_000, 61, 0, True),
        (10_000, 112, 52, False),
        (20_000, 80, 0, False),
    ],
)
def test_the_limits(at_ms, moves, closing_moves, expected):
    win = Progress(deal(1), GameStatus.WON, moves=moves, at_ms=at_ms, closing_moves=closing_moves)
    assert is_suspect(win) is expected
    assert not is_suspect(win._replace(status=GameStatus.RESIGNED))


def test_the_closing_foundation_moves_of_a_real_game_are_left_out(storage):
    (ann,) = guests("Ann")
    line = solution(autoplay=False)
    code = running_race(ann, autoplay=False)
    # Too quick for the whole line, but not for the line without its last moves home.
    paced = len(line) - next(n for n, move in enumerate(reversed(line)) if move[1] != "h")
    age(code, 1000 * paced // 6 + 1)
    play(code, ann, line)
    run_worker()
    assert paced < len(line)
    assert not Game.objects.get().flagged


def test_a_flagged_win_is_kept_and_marked_until_the_operator_clears_it(storage, admin_client):
    (ann,) = guests("Ann")
    game_id = play(running_race(ann), ann, solution())
    run_worker()
    Game.objects.update(flagged=True)  # In case this machine is slower than a person.
    board = "/leaderboards/deals/freecell/1"
    assert "flagged" in admin_client.get(f"/replay/{game_id}").text

    admin_client.post("/admin/games/game/", {"action": "clear_flag", "_selected_action": game_id})
    assert [(row["game"], row["flagged"]) for row in Caller().get(board).json()["results"]] == [
        (game_id, False)
    ]
