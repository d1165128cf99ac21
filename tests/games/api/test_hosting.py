from games.race.state import LAST_CALL_MS
from games.rooms import actions
from tests.support.api import Caller, refusal
from tests.support.engine import age, lobby, play, run_worker, running_race


def test_a_lock_keeps_out_newcomers_until_it_is_opened(ann, bo):
    code = lobby(ann.player)

    assert ann.post(f"/races/{code}/lock").json()["locked"] is True
    assert refusal(bo.post(f"/races/{code}/join")) == (403, "room_locked")
    assert ann.post(f"/races/{code}/join").status_code == 200

    ann.post(f"/races/{code}/lock", {"locked": False})
    assert bo.post(f"/races/{code}/join").status_code == 200


def test_a_locked_rooms_rematch_is_for_its_players(ann, bo):
    code = running_race(ann.player, bo.player)
    ann.post(f"/races/{code}/lock")
    for each in ann, bo:
        play(code, each.player, ["resign"])

    rematch = bo.post(f"/races/{code}/rematch").json()["code"]

    assert ann.post(f"/races/{rematch}/join").status_code == 200
    assert refusal(Caller.guest("Cy").post(f"/races/{rematch}/join")) == (403, "room_locked")


def test_only_a_bar_keeps_a_removed_player_out(ann, bo):
    code = lobby(ann.player, bo.player)

    ann.post(f"/races/{code}/remove", {"player": bo.player.pk})
    assert bo.post(f"/races/{code}/join").status_code == 200
    ann.post(f"/races/{code}/remove", {"player": bo.player.pk, "bar": True})
    assert refusal(bo.post(f"/races/{code}/join")) == (403, "barred")


def test_a_bar_during_a_race_is_told_to_its_player_and_reaches_an_open_rematch(ann, bo):
    code = running_race(ann.player, bo.player)
    play(code, ann.player, ["resign"])
    rematch = ann.post(f"/races/{code}/rematch").json()["code"]

    ann.post(f"/races/{code}/remove", {"player": bo.player.pk, "bar": True})

    assert [each.get(f"/races/{code}").json()["barred"] for each in (ann, bo)] == [False, True]
    assert refusal(bo.post(f"/races/{rematch}/join")) == (403, "barred")


def test_hosting_is_handed_to_someone_seated(ann, bo):
    code = lobby(ann.player)
    assert refusal(ann.post(f"/races/{code}/host", {"player": bo.player.pk})) == (
        404,
        "no_such_seat",
    )
    actions.join(code, bo.player)

    assert ann.post(f"/races/{code}/host", {"player": bo.player.pk}).json()["host"] == bo.player.pk
    assert refusal(ann.post(f"/races/{code}/start")) == (403, "not_host")


def test_calling_time_ends_this_race_soon_and_not_its_rematch(ann, bo):
    code = running_race(ann.player, bo.player)

    race = ann.post(f"/races/{code}/call-time").json()
    assert race["time_up_ms"] == race["elapsed_ms"] + LAST_CALL_MS
    assert ann.post(f"/races/{code}/call-time").json()["time_up_ms"] == race["time_up_ms"]
    age(code, LAST_CALL_MS)
    run_worker()

    assert [seat["status"] for seat in ann.get(f"/races/{code}").json()["seats"]] == [
        "timed_out"
    ] * 2
    assert ann.post(f"/races/{code}/rematch").json()["time_limit_s"] == 1800


def test_time_cannot_be_called_in_a_rated_race(ann, bo):
    code = running_race(ann.player, bo.player, deal=None, rated=True)

    assert refusal(ann.post(f"/races/{code}/call-time")) == (409, "rated_runs_its_time")
