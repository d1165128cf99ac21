import pytest
from django.core.exceptions import ValidationError
from django.db import IntegrityError

from games.bots.seating import add_bot
from games.deals import days, solver_queue
from games.models import Daily
from games.race.seats import Pace
from games.rooms import actions
from games.store import race_store
from server.accounts.models import Player, Token
from tests.support.api import Caller, refusal
from tests.support.bots import look_after, race_with_bot
from tests.support.engine import expire, guests, lobby, play, run_worker
from tests.support.refusals import refused


def names(race):
    return [seat.name for seat in race.seats]


def test_a_host_seats_and_removes_bots_through_the_api(ann):
    host, code = Caller(Token.objects.issue(ann)), lobby(ann)
    for pace in "fast", "fast", "slow":
        seats = host.post(f"/races/{code}/bots", {"pace": pace}).json()["seats"]
    assert [(s["player"]["name"], s["player"]["is_bot"], s.get("pace")) for s in seats] == [
        ("Ann", False, None),
        ("Ivo (bot)", True, "fast"),
        ("Ivo 2 (bot)", True, "fast"),
        ("Otto (bot)", True, "slow"),
    ]
    host.post(f"/races/{code}/remove", {"player": seats[1]["player"]["id"]})
    assert names(race_store.load(code)) == ["Ann", "Ivo 2 (bot)", "Otto (bot)"]


def test_it_takes_a_known_pace_the_host_and_a_lobby(ann):
    host, bob, code = Caller(Token.objects.issue(ann)), Caller.guest("Bob"), lobby(ann)
    path = f"/races/{code}/bots"
    assert refusal(host.post(path, {"pace": "warp"})) == (400, "invalid")
    assert refusal(bob.post(path, {"pace": "fast"})) == (403, "not_host")
    actions.start(code, ann)
    assert refusal(host.post(path, {"pace": "fast"})) == (409, "race_started")
    assert not Player.objects.bots().exists()


def test_a_deal_without_a_proof_needs_a_running_solver(ann):
    code = lobby(ann, deal=2)
    with refused("solver_away"):
        add_bot(code, ann, Pace.FAST)
    solver_queue.report_alive()
    assert add_bot(code, ann, Pace.FAST).server_bots


def test_bots_and_the_dailys_deal_never_meet(ann):
    Daily.objects.create(day=days.today(), deal=2)
    with refused("no_bots_on_daily"):
        add_bot(lobby(ann, deal=2), ann, Pace.FAST)
    code = add_bot(lobby(ann), ann, Pace.FAST).code
    with refused("no_bots_on_daily"):
        actions.configure(code, ann, deal=2)


def test_a_bot_never_hosts(ann):
    bob, cat = guests("Bob", "Cat")
    code = add_bot(lobby(ann), ann, Pace.FAST).code
    actions.join(code, bob)
    assert actions.leave(code, ann).host == bob.pk
    assert actions.leave(code, bob).seats == ()
    assert actions.join(code, cat).host == cat.pk


def test_races_share_their_bots_and_nobody_can_act_as_one(ann):
    for _ in range(3):
        add_bot(lobby(ann), ann, Pace.FAST)
    bot = Player.objects.bots().get()
    assert refusal(Caller(Token.objects.issue(bot)).get("/players/me")) == (401, "bad_token")
    with pytest.raises(IntegrityError):
        Player.objects.bots().update(is_active=True)


@pytest.mark.parametrize("name", ["Ivo (bot)", "Eve (BOT)", "Eve （b\u043et）", "( bot ) Eve"])
def test_no_person_can_wear_the_label(db, name):
    for vet in Player().validate_name, Player().validate_account_name:
        with pytest.raises(ValidationError, match="cannot contain"):
            vet(name)
        assert vet("Abbot Bot") == "Abbot Bot"


def test_bots_come_along_to_a_rematch_even_from_the_archive(ann):
    code, seat = race_with_bot(ann)
    play(code, ann, ["resign"])
    look_after(code, 0)
    run_worker()
    expire(code)
    rematch = actions.rematch(code, ann)
    assert names(rematch) == ["Ann", "Zia (bot)"]
    assert rematch.server_bots[0].pace is Pace.EXPERT
    assert rematch.server_bots[0].game_id != seat.game_id
