from itertools import pairwise

import pytest
from msgspec.structs import replace

from games.bots import playing, timing
from games.bots.lines import line_of
from games.bots.seating import add_bot
from games.deals import solver_queue
from games.deals.solver_jobs import Finding, Job, Task
from games.freecell.deals import deal
from games.freecell.notation import Move
from games.freecell.rules import Rules
from games.models import Game, ProvenDeal
from games.race.seats import Pace
from games.rooms import actions
from games.solver.answers import Verdict
from games.store import keys, race_store
from games.store.connections import client
from tests.support.bots import look_after, pass_time, play_out, race_with_bot
from tests.support.engine import live_history, lobby, play, run_worker
from tests.support.reference import solution

MINUTE = 60_000


def moves_of(seat):
    return [str(entry.action) for entry in live_history(seat.game_id)]


def answer(number, verdict, line=()):
    solver_queue.store_answer(
        Job(Task.HINT, Rules(), deal(number)), Finding(verdict, tuple(map(Move.parse, line)))
    )


@pytest.mark.parametrize("autoplay", [True, False])
def test_a_bot_wins_by_the_proof_and_never_ahead_of_its_plan(ann, autoplay):
    code, seat = race_with_bot(ann, autoplay=autoplay)
    race = play_out(code, seat)
    assert race.status_of(seat) == "won"
    planned = timing.plan(seat.game_id, seat.pace, seat.rules, deal(1), line_of(race, seat))
    for made, meant in zip(live_history(seat.game_id), planned, strict=True):
        assert made.action == meant.action
        assert made.at_ms >= meant.at_ms
    run_worker()
    assert Game.objects.get().time_ms == race.time_of(seat)
    look_after(code, 0)
    assert not client().exists(keys.races_with_bots())


def test_after_an_outage_it_goes_on_without_a_burst_or_the_database(ann, django_assert_num_queries):
    code, seat = race_with_bot(ann, pace=Pace.SLOW)
    look_after(code, 0)
    client().script_flush()
    with django_assert_num_queries(0):
        look_after(code, 10 * MINUTE)
        for _ in range(10):
            look_after(code, 0)
    history = live_history(seat.game_id)
    assert history
    for earlier, later in pairwise(history):
        assert later.at_ms - earlier.at_ms >= timing.HURRY * timing.HAND_MS


@pytest.mark.parametrize("overtaken_at", ["load", "history"])
def test_a_worker_that_another_overtakes_makes_no_move(ann, monkeypatch, caplog, overtaken_at):
    code, seat = race_with_bot(ann, pace=Pace.SLOW)
    pass_time(code, 10 * MINUTE)
    read = getattr(race_store, overtaken_at)

    def read_and_be_overtaken(*arguments):
        found = read(*arguments)
        monkeypatch.setattr(race_store, overtaken_at, read)
        playing.play_due()
        return found

    monkeypatch.setattr(race_store, overtaken_at, read_and_be_overtaken)
    playing.play_due()
    assert moves_of(seat) == solution()[:1]
    assert not caplog.records


def test_it_waits_for_the_solver_and_keeps_the_first_line(ann):
    code, seat = race_with_bot(ann)
    ProvenDeal.objects.all().delete()
    look_after(code, MINUTE)
    assert moves_of(seat) == []
    answer(1, Verdict.WINNABLE, solution())
    look_after(code, 0)
    client().delete(keys.solver_answers())
    play_out(code, seat, step_ms=10_000)
    assert moves_of(seat) == solution()


def test_it_resigns_if_no_solver_ever_answers(ann):
    code, seat = race_with_bot(ann)
    ProvenDeal.objects.all().delete()
    look_after(code, playing.WAIT_FOR_A_LINE_MS)
    assert moves_of(seat) == ["resign"]


@pytest.mark.parametrize("verdict", [Verdict.LOST, Verdict.UNKNOWN])
def test_without_a_win_it_resigns_after_a_while(ann, verdict):
    solver_queue.report_alive()
    answer(11982, verdict)
    code, seat = race_with_bot(ann, deal=11982, pace=Pace.SLOW)
    assert look_after(code, 0).status_of(seat) == "playing"
    assert look_after(code, 3 * MINUTE).status_of(seat) == "resigned"


def test_its_clock_begins_after_its_own_delay(ann):
    code = add_bot(lobby(ann), ann, Pace.EXPERT).code

    def handicap(race):
        return replace(
            race, seats=(*race.people, replace(race.server_bots[0], delay_ms=5 * MINUTE))
        )

    race_store.change(code, handicap)
    (seat,) = actions.start(code, ann).server_bots
    look_after(code, 3 * MINUTE)
    assert moves_of(seat) == []
    look_after(code, 3 * MINUTE)
    assert moves_of(seat) == solution()[:1]


def test_nobody_waits_for_a_slow_bot(ann):
    code, seat = race_with_bot(ann, pace=Pace.SLOW)
    play(code, ann, solution())
    race = look_after(code, 0)
    assert (race.status, race.status_of(seat), race.time_of(seat)) == ("finished", "resigned", None)


def test_a_bot_on_its_last_move_still_finishes(ann):
    code, seat = race_with_bot(ann)
    for _ in solution()[1:]:
        look_after(code, 20_000)
    play(code, ann, ["resign"])
    assert play_out(code, seat).status_of(seat) == "won"


def test_one_broken_race_holds_up_no_other(ann, caplog):
    (broken, broken_seat), (code, seat) = race_with_bot(ann), race_with_bot(ann)
    client().set(keys.line_of_bot(broken_seat.game_id), "nonsense")
    look_after(code, MINUTE)
    assert moves_of(seat) == solution()[:1]
    assert broken in caplog.text
