"""The paced load, briefly and on a few sockets. Nothing here depends on how fast it goes."""

import asyncio
from dataclasses import replace

import pytest

from bench.capacity import Step
from bench.delivery import RaceInbox
from bench.paced import Crowd, Measurements, Racer
from bench.races import create_players, start_race
from bench.servers import uvicorn_server
from bench.soak import growth


async def play_games(address, count):
    async with Crowd(address) as crowd, asyncio.timeout(60):
        await crowd.grow_to(4)
        crowd.play()
        while crowd.measurements.games < count:  # noqa: ASYNC110
            await asyncio.sleep(0.02)
    return crowd.measurements


@pytest.mark.slow
def test_a_table_plays_race_after_race_under_uvicorn(monkeypatch, capfd):
    monkeypatch.setattr("bench.paced.MOVE_S", 0.005)
    with uvicorn_server() as server:
        measurements = asyncio.run(play_games(server.address, 8))

    assert not measurements.faults
    assert min(len(measurements.latencies_s), len(measurements.lags_s)) > 100
    assert "Traceback" not in capfd.readouterr().err


def test_a_move_without_an_ack_is_a_fault(server, monkeypatch):
    monkeypatch.setattr("bench.paced.TIMEOUT_S", 0.1)
    address = f"127.0.0.1:{server.port}"
    [plan] = start_race(address, create_players(address, 1))

    async def play():
        racer = Racer(RaceInbox(replace(plan, line=["h1"])), Measurements())
        await racer.socket.open(address, plan)
        await racer.skip(1)
        racer.socket.close()
        return racer.faults_so_far()

    assert asyncio.run(play())


def test_a_step_is_held_only_with_a_quick_tail_and_no_faults():
    step = Step(4, 1, [0.001] * 995 + [1] * 5, lags_s=[0.2] * 9, games=0, faults=[], cpu_s={})
    assert step.is_held
    assert not replace(step, lags_s=[0.4] * 9).is_held
    assert not replace(step, faults=["was lost"]).is_held
    assert not replace(step, latencies_s=[0.001] * 980 + [0.06] * 20).is_held


def test_growth_leaves_out_the_warming_up():
    assert growth([50, 90, 100, 100, 100, 100]) == 0
    assert growth([100, 100, 100, 100, 150, 150]) == 0.5
