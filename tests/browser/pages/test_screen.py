from playwright.sync_api import expect

from tests.support.accessibility import violations
from tests.support.programs import Program
from tests.support.reference import solution
from tests.support.visitors import join, resign

TELEVISION = {"viewport": {"width": 1280, "height": 720}}


def test_the_screen_follows_a_room_and_never_shows_its_owners_cards(visit, site):
    host = Program(site, "Ann")
    code = host.create_race(deal=1, countdown_s=0, rounds=1)["code"]
    player = visit(None, device=TELEVISION)
    join(player, code, "Bo")
    screen = player.context.new_page()
    frames = []
    screen.on("websocket", lambda socket: socket.on("framereceived", lambda f: frames.append(f)))
    screen.clock.install()
    screen.goto(f"/r/{code}/screen")
    rows, headline = screen.locator("[data-standings] li"), screen.get_by_role("heading")
    expect(rows).to_contain_text(["Ann", "Bo"])
    expect(screen.get_by_text(code, exact=True)).to_be_visible()
    assert not violations(screen)
    host.call("POST", f"/races/{code}/lock", {"locked": True})
    expect(screen.get_by_text(code, exact=True)).to_be_hidden()
    host.call("POST", f"/races/{code}/lock", {"locked": False})

    with host.connect(code) as socket:
        host.start(code)
        player.locator("[data-card]").first.wait_for()
        resign(player)
        socket.play(solution()[:-1])
        socket.send(type="react", reaction="wow")
        expect(screen.locator("[data-reactions]")).to_contain_text("Ann Wow")
        expect(rows.last).to_contain_text("resigned")
        expect(screen.locator("[data-shape]:visible")).to_have_count(2)
        assert frames
        assert not any('"foundations"' in frame for frame in frames)
        assert not violations(screen)
        socket.play(solution()[-1:])

    expect(headline).to_have_text("Ann wins")
    screen.clock.fast_forward(8000)
    expect(headline).to_have_text("Ann wins the series")
    assert not violations(screen)
    following = host.rematch(code)["code"]
    screen.clock.fast_forward(30_000)
    expect(screen.get_by_text(code, exact=True)).to_be_visible()

    host.call("PATCH", f"/races/{following}", {"open_boards": True})
    host.start(following)
    expect(screen.locator("[data-card]:visible")).to_have_count(52)
    assert not violations(screen)
