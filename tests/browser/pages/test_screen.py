import json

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
        expect(screen.locator("figure")).to_have_text(["Ann"])
        assert frames
        assert not any('"foundations"' in frame for frame in frames)
        assert not violations(screen)
        socket.play(solution()[-1:])

    expect(headline).to_have_text("Ann wins")
    expect(screen.get_by_text("The lead never changed hands.")).to_be_visible()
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


def test_the_screen_shows_who_is_ready(visit, site):
    host, guest = Program(site, "Ann"), Program(site, "Bo")
    code = host.create_race(deal=1, ready_check=True)["code"]
    guest.call("POST", f"/races/{code}/join")
    screen = visit(f"/r/{code}/screen", device=TELEVISION)
    rows = screen.locator("[data-standings] li")
    expect(rows.last).to_have_text("Bo")
    guest.call("POST", f"/races/{code}/ready", {"ready": True})
    expect(rows.last).to_have_text("Bo ✓ ready")
    assert not violations(screen)


def test_a_large_race_keeps_its_lanes_still_and_tells_of_a_pass(visit, site):
    host = Program(site, "Christopher")
    code = host.create_race(deal=1)["code"]
    race = host.race(code) | {"status": "racing", "elapsed_ms": 0, "time_up_ms": 600_000}
    names = ["Christopher", "Tom", *(f"Racer {number}" for number in range(3, 50)), "Ann"]
    screen = visit(None, device=TELEVISION)
    sockets = []
    screen.route_web_socket("**/ws/**", lambda socket: sockets.append(socket))
    screen.clock.install()
    screen.goto(f"/r/{code}/screen")
    lanes, headline = screen.locator("[data-standings] bdi"), screen.get_by_role("heading")
    expect(lanes).to_have_text(["Christopher"])

    def show(status="racing", **changes):
        (model,) = race["seats"]
        seats = [
            model
            | {"game": name, "player": model["player"] | {"id": name, "name": name}}
            | {"status": "playing"}
            | changes.get(name, {})
            for name in names
        ]
        snapshot = {"type": "snapshot", "race": race | {"status": status, "seats": seats}}
        sockets[-1].send(json.dumps(snapshot))

    show(Tom={"progress": 40})
    expect(headline).to_have_text("Tom leads")
    show(Tom={"progress": 40}, Ann={"progress": 40})
    expect(headline).to_have_text("Neck and neck")
    show(Tom={"progress": 40}, Ann={"progress": 90})
    expect(headline).to_have_text("Ann passed Tom")
    expect(lanes).to_have_text([*names[:4], "Ann"])
    expect(screen.locator("[data-field] li")).to_have_count(45)
    screen.clock.fast_forward(4000)
    expect(headline).to_have_text("Ann is about to finish")

    won = {"status": "won", "progress": 100, "home": 52}
    second = won | {"time_ms": 62_400, "place": 2}
    show("finished", Christopher=won | {"time_ms": 60_000, "place": 1}, Tom=second, Ann=second)
    steps = screen.locator("[data-podium] li")
    expect(steps).to_have_text(["Christopher 1 1:00.0", "Tom Ann 2 +2.4 s"])
    is_whole = """(name) => name.scrollWidth <= name.clientWidth
        && name.clientHeight < 2 * parseFloat(getComputedStyle(name).fontSize)"""
    assert steps.first.locator("bdi").evaluate(is_whole)
