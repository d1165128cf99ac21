"""What keeps a player who plays alone: the next deal, a pause, the coach and the puzzles."""

import re

from playwright.sync_api import expect

from games.freecell.board import Board
from games.freecell.rules import Rules
from tests.support.accessibility import violations
from tests.support.analysis import careless_game, solver
from tests.support.boards import board_after
from tests.support.programs import Program, started_race
from tests.support.reference import solution
from tests.support.server import wait_for
from tests.support.table import Survey, play_line, read_board, type_move
from tests.support.visitors import PHONE, await_no_logs, button, link, own_games, second_window

LINE = solution()


def begin(page, move):
    with page.expect_response("**/solo/start") as started:
        play_line(page, [move], by=type_move)
    await_no_logs(page)
    return started.value.json()["race"]["code"]


def win_from_elsewhere(page, site, code):
    with second_window(page, site, code) as socket:
        line = solver().solve(Board.from_data(socket.snapshot["board"]), Rules()).line
        socket.play([str(move) for move in line])
    # The table learns of another window's moves when it is looked at again.
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def test_a_win_says_what_it_meant_and_leads_to_the_next_deal_of_its_kind(visit, site):
    site.wait_for_solver()
    page = visit("/deal/11981")
    win_from_elsewhere(page, site, begin(page, "1a"))
    figures = page.locator("[data-ending-figures]")
    expect(figures).to_contain_text(re.compile(r"Wins in a row\s+1 best 1.*Against par", re.S))
    expect(page.locator("[data-ending]")).to_contain_text("That skips #11982")
    page.keyboard.press("n")
    page.wait_for_url("/deal/11983")
    page.keyboard.press("n")
    expect(page.get_by_role("dialog")).to_be_visible()
    page.goto("/")
    expect(link(page, "Last game: review")).to_be_visible()
    expect(page.locator("[data-next-link]")).to_have_attribute("href", "/deal/11983")

    button(page, "New game").click()
    codes = []
    for start in button(page, "Unseen deal"), button(page, "Next unseen deal"):
        with page.expect_response("**/solo/start") as started:
            start.press("Enter")
        codes.append(started.value.json()["race"]["code"])
        expect(button(page, "Pause")).to_be_hidden()
        win_from_elsewhere(page, site, codes[-1])
        expect(figures).to_contain_text(f"{1 + len(codes)} best {1 + len(codes)}")


def test_a_pause_asks_once_covers_the_cards_and_costs_the_time_even_without_signal(visit):
    page = visit("/deal/1", PHONE)
    begin(page, LINE[0])
    page.context.route("**/untime", lambda route: route.abort())
    button(page, "Pause").tap()
    button(page.get_by_role("dialog"), "Pause").press("Enter")
    expect(page.locator(".stage [data-card]")).to_have_count(0)
    clock = page.get_by_role("timer").inner_text()
    page.reload()
    expect(button(page, "Play on")).to_be_visible()
    assert violations(page) == []
    expect(page.get_by_role("timer")).to_have_text(clock)

    for is_paused in False, True, False:
        page.keyboard.press("s")
        expect(button(page, "Play on")).to_be_visible(visible=is_paused)
    play_line(page, LINE[1:], by=type_move)
    page.context.unroute("**/untime")
    assert [(g["status"], g["timed"]) for g in wait_for(lambda: own_games(page))] == [
        ("won", False)
    ]

    button(page, "Menu").tap()
    page.get_by_label("Hide the clock").check()
    expect(page.locator("[data-clock]")).to_be_hidden()


def test_a_review_names_wasted_moves_and_plays_the_better_line(visit, site):
    site.wait_for_solver()
    winner, loser = Program(site, "Wanda"), Program(site)
    code = started_race(winner, loser)
    with winner.connect(code) as one, loser.connect(code) as other:
        one.play(LINE)
        other.play([*LINE[:3], "undo", "undo", "undo"])
        wait_for(lambda: winner.race(code)["elapsed_ms"] > 2500)
        other.play(LINE)
        game = other.await_status("finished")["seats"][1]["game"]

    page = visit(f"/replay/{game}#review", PHONE)
    moments = page.locator("[data-moments]")
    expect(moments.get_by_role("heading")).to_have_text(
        ["Moves wasted", "Where the time went", "Where Wanda gained"]
    )
    expect(moments).to_contain_text("3 moves taken back")
    assert violations(page) == []
    button(page, "Play the better line").first.tap()
    guide = page.locator("[data-better-line]")
    for left in range(int(re.search(r"(\d+) to go", guide.inner_text())[1]), 0, -1):
        if page.locator("[data-practice-won]").is_visible():
            break
        expect(guide).to_contain_text(f"({left} to go)")
        page.keyboard.press("Enter")
    expect(page.locator("[data-practice-won]")).to_be_visible()


def test_a_lost_game_comes_back_as_a_puzzle_until_it_is_solved(visit, site):
    site.wait_for_solver()
    line, losing_move = careless_game()
    page = visit("/deal/1")
    with second_window(page, site, begin(page, line[0])) as socket:
        socket.play(line[1:])
        socket.resign()
    wait_for(lambda: own_games(page))
    before = board_after(line[: losing_move - 1])
    saving = str(solver().solve(Board.from_data(before), Rules()).line[0])

    page.goto("/puzzles")
    bar = page.locator("[data-puzzle-bar]")
    assert read_board(page) == before
    assert violations(page) == []
    type_move(page, line[losing_move - 1])
    expect(bar).to_contain_text("loses")
    type_move(page, saving)
    expect(bar).to_contain_text("comes back")
    button(page, "Next puzzle").click()
    Survey(page)
    type_move(page, saving)
    expect(bar).to_contain_text("1 solved, 0 waiting")
    # A second click on the same spot could come soon enough to count as a double click.
    button(page, "Next puzzle").press("Enter")
    expect(page.get_by_role("heading", name="All solved")).to_be_visible()
