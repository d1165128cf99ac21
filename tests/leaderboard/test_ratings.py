from itertools import count

import pytest

from games.archive.writing import archive
from games.events import games_changed
from games.models import Game
from leaderboard.models import RatedRace, RatingChange
from leaderboard.skill import Finish, Skill, rate
from tests.support.api import Caller, refusal
from tests.support.archive import ended_race, endings_of, finish, race_of
from tests.support.engine import guests, play, run_worker

S = 1000
_numbers = count(100)


def rated(*outcomes):
    return race_of(*outcomes, rated=True, number=next(_numbers))


def changes(race):
    answer = Caller().get(f"/races/{race.code}/ratings").json()
    by_game = {line["game"]: line["change"] for line in answer["changes"]}
    return [by_game.get(seat.game_id) for seat in race.seats]


def test_places_move_ratings_and_a_resignation_is_its_place(board):
    ann, bo, cy = guests("Ann", "Bo", "Cy")
    assert changes(rated((ann, 90 * S), (bo, None), (cy, 60 * S))) == [0, -63, 63]
    assert board("ratings/freecell", "name", "rating", "provisional") == [
        ("Cy", 1563, True),
        ("Ann", 1500, True),
        ("Bo", 1437, True),
    ]
    assert board("ratings/bakers", "name") == []


def test_a_casual_race_is_not_in_the_ledger():
    ann, bo = guests("Ann", "Bo")
    race_of((ann, 90 * S), (bo, None))
    rated((ann, 90 * S))
    assert RatedRace.objects.count() == 0


def test_a_flagged_win_and_a_deal_seen_before_are_left_out():
    ann, bo, cy, di = guests("Ann", "Bo", "Cy", "Di")
    finish(bo, None, number=7, typed=True)
    race = ended_race(
        (ann, S), (bo, 30 * S), (cy, 60 * S), (di, None), rated=True, number=7, starts_at=9
    )
    # The race's ending comes first, so the flag must be known without the games' histories.
    for ending in reversed(endings_of(race)):
        archive(ending)
    assert changes(race) == [None, None, 63, -63]


def test_clearing_a_flag_changes_the_boards_and_no_past_rating(board):
    ann, bo, cy = guests("Ann", "Bo", "Cy")
    race = rated((ann, S), (bo, 30 * S), (cy, None))
    ledger = list(RatingChange.objects.values())
    Game.objects.update(flagged=False)
    games_changed.send(Game, player=ann)
    assert board(f"deals/freecell/{race.deal}", "name") == [("Ann",), ("Bo",)]
    assert list(RatingChange.objects.values()) == ledger


WON, SECOND, GAVE_UP = Finish(1, True), Finish(2, True), Finish(2, False)


@pytest.mark.parametrize("races_for_each_guest", [1, 4, 1000])
def test_beating_guests_a_thousand_times_earns_less_than_two_wins(races_for_each_guest):
    farmer = Skill()
    first_gain = rate([farmer, Skill()], [WON, GAVE_UP])[0].mu - farmer.mu
    for turn in range(1000):
        if turn % races_for_each_guest == 0:
            guest = Skill()
        farmer, guest = rate([farmer, guest], [WON, GAVE_UP])
    assert farmer.mu - Skill().mu < 2 * first_gain


def test_whoever_mostly_beats_new_friends_does_not_sink():
    host = Skill()
    for turn in range(1, 101):
        host, _ = rate([host, Skill()], [WON, SECOND] if turn % 4 else [SECOND, WON])
    assert host.rating > Skill().rating


def test_a_room_full_of_fresh_guests_earns_no_more_than_one():
    in_a_crowd = rate([Skill()] * 50, [WON] + [GAVE_UP] * 49)[0]
    assert in_a_crowd.mu == pytest.approx(rate([Skill()] * 2, [WON, GAVE_UP])[0].mu)


def test_regular_rivals_become_established_and_the_stronger_ranks_higher():
    one, other = Skill(), Skill()
    for turn in range(12):
        one, other = rate([one, other], [WON, SECOND] if turn % 4 else [SECOND, WON])
    assert (one.is_provisional, other.is_provisional) == (False, False)
    assert one.rating > other.rating + 50


def test_the_host_ticks_rated_and_a_typed_deal_or_open_boards_make_it_casual():
    host = Caller.guest("Host")
    assert host.post("/races").json()["rated"] is False
    for conflict in {"deal": 1}, {"open_boards": True}:
        assert refusal(host.post("/races", {"rated": True} | conflict)) == (400, "cannot_be_rated")
        path = f"/races/{host.post('/races', {'rated': True}).json()['code']}"
        assert host.patch(path, conflict).json()["rated"] is False
        assert refusal(host.patch(path, {"rated": True})) == (400, "cannot_be_rated")


def test_a_live_rated_race_is_settled_once_it_is_archived():
    host, friend = Caller.guest("Host"), Caller.guest("Friend")
    code = host.post("/races", {"rated": True, "countdown_s": 0}).json()["code"]
    friend.post(f"/races/{code}/join")
    host.post(f"/races/{code}/start")
    for caller in host, friend:
        assert host.get(f"/races/{code}/ratings").json() == {"settled": False, "changes": []}
        play(code, caller.player, ["resign"])
    run_worker()
    answer = host.get(f"/races/{code}/ratings").json()
    assert answer["settled"]
    assert [(line["rating"], line["change"]) for line in answer["changes"]] == [(1500, 0)] * 2
