"""Two people, two browsers, and plain HTTP."""

import re
from contextlib import closing

from playwright.sync_api import expect

from games.freecell.deals import deal
from tests.support.accessibility import violations
from tests.support.boards import board_after
from tests.support.programs import Program, started_race
from tests.support.reference import solution
from tests.support.server import wait_for
from tests.support.table import play_line, read_board, touch_drag, type_move
from tests.support.visitors import (
    PHONE,
    Visitors,
    button,
    create_race,
    join,
    link,
    named_server,
    race_against,
    racer,
    resign,
    results,
    whole_name,
)

LINE = solution()


def test_friends_race_from_one_link_and_find_it_on_the_board_after_a_restart(browser, tmp_path):
    with named_server(tmp_path) as server, closing(Visitors(browser, server)) as visit:
        host = visit()
        assert host.evaluate("[isSecureContext, navigator.clipboard]") == [False, None]
        create_race(host, "Bjørn Åsen", deal=1, countdown_s=3)
        button(host, "Copy link").click()
        chat = host.context.new_page()
        chat.set_content("<textarea></textarea>")
        chat.locator("textarea").press("ControlOrMeta+v")
        invitation = chat.locator("textarea").input_value()
        assert invitation == host.url
        chat.close()

        friend = visit(invitation, PHONE)
        expect(friend.get_by_role("heading", level=1)).to_contain_text("Bjørn Åsen invites you")
        friend.get_by_label("Your name").fill("Ada")
        button(friend, "Join").tap()
        expect(host.locator("[data-people] li", has_text="Ada")).to_contain_text("here")
        button(host, "Start").click()
        assert read_board(host) == read_board(friend) == deal(1).to_data()

        play_line(friend, LINE[:30], by=touch_drag)
        expect(racer(host, "Ada")).to_contain_text("52%")
        play_line(host, LINE[:1])
        button(host, "Undo").click()
        play_line(host, LINE[:5])
        play_line(host, LINE[5:-5], by=type_move)
        play_line(host, LINE[-5:])
        expect(results(host).get_by_role("heading")).to_have_text("You won")
        play_line(friend, LINE[30:], by=touch_drag)
        expect(results(friend).get_by_role("heading")).to_have_text("Place 2 of 2")
        expect(results(friend)).to_contain_text("Equal results share a place")

        server.stop()
        server.start()
        board = "/leaderboards/deals/freecell/1?all=true"
        reader = Program(server)
        wait_for(lambda: len(reader.call("GET", board).body["results"]) == 2)
        link(friend, "Best times on this deal").tap()
        link(friend, "With flagged and assisted").tap()
        expect(friend.locator("[data-board] bdi")).to_have_text(["Bjørn Åsen", "Ada"])
        for name, undos in ("Bjørn Åsen", 1), ("Ada", 0):
            friend.goto(board)
            friend.locator("[data-board] tr", has_text=whole_name(name)).locator("td a").tap()
            history = friend.locator("[data-history]")
            expect(history.locator("code")).to_have_text(LINE[:undos] + LINE)
            expect(history.locator("em")).to_have_text(["Undo"] * undos)
        assert visit.faults == []


def test_the_deal_cannot_be_seen_during_the_countdown(visit, site):
    host, page = Program(site), visit(None)
    code = host.create_race(deal=7_654_321, countdown_s=30)["code"]
    frames = []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda f: frames.append(f)))
    join(page, code)
    host.start(code)
    expect(page.locator("[data-countdown]")).to_have_text(re.compile(r"\d+"))
    expect(page.locator(".card.back")).to_have_count(52)
    assert frames
    for text in page.content(), *frames:
        assert "7654321" not in text
        assert not re.search(r'"[A2-9TJQK][CDHS]"', text)


def test_resigning_asks_first(visit, site):
    page, rival, code = race_against(visit, site)
    button(page, "Resign").click()
    button(page, "Keep playing").click()
    play_line(page, LINE[:1])
    wait_for(lambda: rival.race(code)["seats"][1]["moves"] == 1)

    button(page, "Resign").click()
    button(page.get_by_role("dialog"), "Resign").click()
    expect(results(page).get_by_role("heading")).to_have_text("You resigned")


def test_whoever_has_ended_watches_the_others_live(visit, site):
    page, rival, code = race_against(visit, site)
    resign(page)
    button(page, "Watch the others").click()
    with rival.connect(code) as socket:
        socket.play(LINE[:30])
    expect(racer(page, rival.name)).to_contain_text("52%")
    expect(page.locator("[data-moves]")).to_have_text("30 moves")
    assert read_board(page) == board_after(LINE[:30])


def test_two_who_press_rematch_land_in_one_lobby_while_a_third_plays_on(visit, site):
    one, other = visit(), visit(None)
    code = create_race(one, "One")
    join(other, code, "Other")
    Program(site).join(code)
    button(one, "Start").click()
    for page in one, other:
        resign(page)
    button(one, "Rematch").click()
    expect(one.locator("[data-awaited] bdi").first).to_have_text("Other")
    button(other, "Join the rematch").click()
    for page in one, other:
        expect(page.locator("[data-people] .name")).to_have_text(["One", "Other"])
    assert one.url == other.url
    assert code not in one.url


def test_at_the_limit_progress_decides_and_a_slow_player_can_finish_unranked(visit, site):
    page, rival, code = race_against(visit, site, time_limit_s=5, opening=LINE[:30])
    expect(results(page).get_by_role("heading")).to_have_text("Time is up")
    expect(results(page).locator("tbody tr")).to_contain_text(["52%", "0%"])

    button(page, "Finish anyway, unranked").click()
    play_line(page, LINE, by=type_move)
    expect(page.locator("[data-note]")).to_contain_text("Finished")
    seat = rival.race(code)["seats"][1]
    assert (seat["status"], seat["moves"], seat["place"]) == ("timed_out", 0, 2)


def test_a_latecomer_watches_silhouettes_or_plays_the_deal_alone(visit, site):
    rival = Program(site, "Early Bird")
    code = started_race(rival)
    page = visit(f"/r/{code}", PHONE)
    link(page, "Just watch").tap()
    with rival.connect(code) as socket:
        socket.play(LINE[:30])
    expect(racer(page, "Early Bird")).to_contain_text("52%")
    expect(page.locator("[data-card]")).to_have_count(0)
    link(page, "Play this deal alone").tap()
    page.wait_for_url("/deal/1")
    assert read_board(page) == deal(1).to_data()


def test_in_a_race_of_fifty_the_lanes_show_the_leader_and_ones_neighbours(visit, site):
    rivals = [Program(site, f"Rival {number}") for number in range(49)]
    code = rivals[0].create_race(deal=1, countdown_s=0)["code"]
    for rival in rivals:
        rival.join(code)
    page = visit(None, PHONE)
    join(page, code, "Last")
    rivals[0].start(code)
    with rivals[20].connect(code) as socket:
        socket.play(LINE[:30])
    names = page.locator("[data-lanes] .name")
    expect(names).to_have_text(["Rival 20", "Rival 48", "Last"])
    expect(page.locator(".lane-shared circle")).to_have_count(47)

    play_line(page, LINE[:12], by=touch_drag)
    expect(names).to_have_text(["Rival 20", "Last", "Rival 0"])


def test_another_page_shows_the_way_back_while_ones_game_is_on(visit, site):
    host, page = Program(site, "Ann"), visit(None, PHONE)
    code = host.create_race(deal=1, countdown_s=0)["code"]
    join(page, code, "Bo")
    host.start(code)
    page.locator("[data-card]").first.wait_for()
    page.goto("/help")
    way_back = link(page, "Back to your race")
    expect(way_back).to_be_visible()
    assert not violations(page)
    way_back.click()
    resign(page)
    expect(results(page)).to_be_visible()
    assert page.evaluate("localStorage.getItem('fricelle:race')") is None
