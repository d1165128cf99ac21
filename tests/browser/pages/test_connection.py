"""Reloads, lost signal, second tabs and dead servers, all in the middle of a race."""

import json
from contextlib import closing
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from tests.support.boards import board_after
from tests.support.reference import solution
from tests.support.server import wait_for
from tests.support.table import play_line, read_board, type_move
from tests.support.visitors import (
    Visitors,
    await_no_logs,
    button,
    game_on_server,
    named_server,
    race_against,
    results,
)

LINE = solution()


class Line:
    """Stands between a page and its socket, to lose or spoil what is sent."""

    def __init__(self, page):
        self.is_dead = False
        self.spoil = lambda frame: frame
        self.connections = 0
        self.carried = []
        page.route_web_socket("**/ws/**", self._carry)

    def _carry(self, socket):
        self.connections += 1
        server = socket.connect_to_server()
        socket.on_message(lambda frame: self._pass(self.spoil(frame), server))
        server.on_message(lambda frame: self._pass(frame, socket))

    def _pass(self, frame, receiver):
        if not self.is_dead:
            receiver.send(frame)
            self.carried.append(json.loads(frame)["type"])


def expect_in_step(page, code, line):
    """The server has exactly this line, and all 52 cards lie where it says."""
    wait_for(lambda: game_on_server(page, code)["line"] == line)
    expect(page.locator("[data-moves]")).to_contain_text(f"{len(line)} move")
    assert read_board(page) == board_after(line)


def clock_s(page):
    minutes, seconds = page.get_by_role("timer").inner_text().split(":")
    return 60 * int(minutes) + int(seconds)


def test_a_reload_restores_board_clock_and_undo(visit, site):
    page, _, code = race_against(visit, site)
    play_line(page, LINE[:8])
    shown_s = wait_for(lambda: clock_s(page))
    page.reload()
    expect_in_step(page, code, LINE[:8])
    assert clock_s(page) >= shown_s
    button(page, "Undo").click()
    expect_in_step(page, code, LINE[:7])


def test_a_wrong_or_changed_device_clock_changes_no_time(visit, site):
    page = visit(None)
    page.clock.set_fixed_time(datetime(1999, 1, 1, tzinfo=UTC))
    _, rival, code = race_against(visit, site, page)
    page.clock.set_fixed_time(datetime(2099, 1, 1, tzinfo=UTC))
    shown_s = wait_for(lambda: clock_s(page))
    assert shown_s <= rival.race(code)["elapsed_ms"] / 1000


def test_a_game_is_won_offline_and_counts_once_the_signal_is_back(visit, site):
    page, _, code = race_against(visit, site)
    play_line(page, LINE[:5])
    page.context.set_offline(True)
    expect(page.locator("[data-note]")).to_contain_text("your moves are kept")
    play_line(page, LINE[5:], by=type_move)
    expect(page.locator("[data-note]")).to_contain_text("Waiting for signal")

    page.context.set_offline(False)
    expect(results(page).get_by_role("heading")).to_have_text("You won")
    expect_in_step(page, code, LINE)


def test_unsent_moves_outlive_their_tab(visit, site):
    page, _, code = race_against(visit, site)
    context = page.context
    context.set_offline(True)
    play_line(page, LINE[:6])
    page.close()
    context.set_offline(False)
    page = context.new_page()
    page.goto(f"/r/{code}")
    expect_in_step(page, code, LINE[:6])
    await_no_logs(page)


def test_a_line_that_goes_silent_is_replaced_and_a_minute_of_it_loses_nothing(visit, site):
    page = visit(None)
    page.clock.install()
    line = Line(page)
    _, _, code = race_against(visit, site, page)
    line.is_dead = True
    play_line(page, LINE[:6])
    page.clock.run_for(60_000)
    expect(page.locator("[data-note]")).to_contain_text("Reconnecting")
    assert game_on_server(page, code)["line"] == []

    line.is_dead = False
    page.clock.run_for(15_000)
    expect_in_step(page, code, LINE[:6])
    assert line.connections > 1


def test_a_page_pings_only_when_no_ack_has_proved_the_line(visit, site):
    page = visit(None)
    page.clock.install(time=0)
    line = Line(page)
    race_against(visit, site, page)
    page.clock.pause_at(600)
    page.evaluate("dispatchEvent(new Event('online'))")

    def await_carrying(kind, count):
        wait_for(lambda: page.evaluate("0") or line.carried.count(kind) == count)

    type_move(page, LINE[0])
    await_carrying("ack", 1)
    line.carried.clear()
    page.clock.run_for(2500)
    type_move(page, LINE[1])
    await_carrying("ack", 1)
    assert "ping" not in line.carried
    page.clock.run_for(5000)
    await_carrying("pong", 1)


def test_a_rejected_move_is_taken_back_and_play_goes_on(visit, site):
    page = visit(None)
    line = Line(page)
    _, _, code = race_against(visit, site, page)
    play_line(page, LINE[:4])
    expect_in_step(page, code, LINE[:4])

    line.spoil = lambda frame: json.dumps(json.loads(frame) | {"move": "1h"})
    play_line(page, LINE[4:5])
    wait_for(lambda: page.evaluate("0") or line.connections > 1)
    expect_in_step(page, code, LINE[:4])

    line.spoil = lambda frame: frame
    play_line(page, LINE[4:6])
    expect_in_step(page, code, LINE[:6])


def test_two_tabs_stay_in_step_and_the_stored_line_wins(visit, site):
    one, _, code = race_against(visit, site)
    other = one.context.new_page()
    line = Line(other)
    other.goto(one.url)
    play_line(one, LINE[:3])
    expect_in_step(other, code, LINE[:3])
    play_line(other, LINE[3:5])
    expect_in_step(one, code, LINE[:5])

    line.is_dead = True
    button(other, "Restart").click()
    play_line(other, ["1a", "2b"])
    play_line(one, LINE[5:7])
    expect_in_step(one, code, LINE[:7])
    line.is_dead = False
    other.evaluate("dispatchEvent(new Event('online'))")
    expect_in_step(other, code, LINE[:7])


@pytest.mark.slow
def test_play_goes_on_through_kill_9_of_the_server(browser, tmp_path):
    with named_server(tmp_path) as server, closing(Visitors(browser, server)) as visit:
        page, _, code = race_against(visit, server)
        play_line(page, LINE[:6])
        expect_in_step(page, code, LINE[:6])
        server.kill()
        play_line(page, LINE[6:12])
        server.start()
        expect_in_step(page, code, LINE[:12])
        assert visit.faults == []
