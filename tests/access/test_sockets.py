import json
from contextlib import ExitStack

import pytest

from games.freecell.play import ActionType
from games.sockets.routing import socket_router
from tests.support.browsers import Browser
from tests.support.leaks import secrets_in
from tests.support.matching import hear, queue_socket
from tests.support.programs import Program, RaceSocket
from tests.support.reference import LONG_DEAL, LONG_DEALS_LINE
from tests.support.scene import MOMENTS

EVERYTHING = {"number", "cards", "moves"}
# The last three have the host's cookie.
STRANGERS = ("anonymous", "outsider", "other origin", "no origin", "big screen")
# By moment: the answer to any action of the seated player's and the host's, and what each of them
# and a stranger has been told by the end. The host typed the number.
TABLE = {
    "lobby": (("not_started", set()), ("not_started", {"number"}), set()),
    "countdown": (("not_started", set()), ("not_started", {"number"}), set()),
    "delayed": (("not_started", set()), ("ack", EVERYTHING), set()),
    "racing": (("ack", {"number", "cards"}), ("ack", EVERYTHING), {"number"}),
    "finished": (
        ("game_over", {"number", "cards"}),
        ("game_over", EVERYTHING),
        {"number", "cards"},
    ),
}


def race_at(moment, host, seated):
    countdown_s = 30 if moment == "countdown" else 0
    code = host.create_race(deal=LONG_DEAL, countdown_s=countdown_s)["code"]
    seated.join(code)
    if moment == "delayed":
        host.call("POST", f"/races/{code}/handicap", {"player": seated.id, "delay_s": 600})
    if moment != "lobby":
        host.start(code)
    if moment in ("delayed", "racing", "finished"):
        with host.connect(code) as socket:
            socket.play(LONG_DEALS_LINE[:3] + ["resign"] * (moment == "finished"))
    if moment == "finished":
        with seated.connect(code) as socket:
            socket.resign()
            socket.await_status("finished")
    return code


def act(socket, action, **more):
    answer = socket.ask(type=action, seq=socket.seq + 1, move="8d", **more)
    return answer.get("code", answer["type"])


def react(socket):
    """The code of the refusal, if there is one."""
    socket.send(type="react", reaction="hello")
    socket.send(type="ping")
    refusal = socket.expect("error", "pong").get("code")
    if refusal:
        socket.expect("pong")
    return refusal


def has_heard(socket, player):
    heard = [each for message in socket.messages for each in message.get("reactions", [])]
    return any(each["player"] == player.id for each in heard)


def test_every_socket_route_and_message_is_walked_here():
    routes = [str(route.pattern) for route in socket_router.routes]
    assert routes == ["ws/v1/races/<code>", "ws/v1/match", ""]
    assert [*ActionType] == ["move", "undo", "restart", "resign"]


@pytest.mark.parametrize("moment", MOMENTS)
def test_each_socket_acts_only_for_its_own_seat_and_learns_no_more(server, moment):
    host, seated, outsider = Browser(server), Program(server), Program(server)
    code = race_at(moment, host, seated)
    seats = host.race(code)["seats"]
    # No field may name another's seat.
    as_the_host = {"player": host.id, "you": host.id, "game": seats[0]["game"]}
    callers = {
        "anonymous": (code, None),
        "outsider": (code, outsider.headers),
        "other origin": (code, host.headers | {"Origin": "http://127.0.0.1:1"}),
        "no origin": (code, {"Cookie": host.headers["Cookie"]}),
        "big screen": (f"{code}?watch", host.headers),
        "seated": (code, seated.headers),
        "host": (code, host.headers),
    }
    of_seated, of_host, known_to_strangers = TABLE[moment]
    expected = dict.fromkeys(STRANGERS, ("not_seated", known_to_strangers))
    expected |= {"seated": of_seated, "host": of_host}
    with ExitStack() as held:
        sockets = {
            role: held.enter_context(RaceSocket(server, *how)).greeted()
            for role, how in callers.items()
        }
        for role, socket in sockets.items():
            if role == "host":
                assert host.race(code)["seats"][0] | {"here": 0} == seats[0] | {"here": 0}
            for action in [*ActionType][:-1]:
                assert act(socket, action, **as_the_host) == expected[role][0], (role, action)
            assert react(socket) == ("not_seated" if role in STRANGERS else None), role

        for role, socket in sockets.items():
            # The host's came last, so all that the actions set off has arrived before it.
            socket.until(lambda socket=socket: has_heard(socket, host))
            assert secrets_in(json.dumps(socket.messages)) == expected[role][1], role
        for role, socket in sockets.items():
            assert act(socket, "resign", **as_the_host) == expected[role][0], role
    assert len(host.race(code)["seats"]) == 2


def test_only_a_player_on_the_sites_own_origin_enters_the_queue(server):
    player = Browser(server)
    strangers = [None, player.headers | {"Origin": "http://127.0.0.1:1"}]
    for headers in [*strangers, {"Cookie": player.headers["Cookie"]}]:
        with RaceSocket(server, "", headers, "/ws/v1/match") as socket:
            assert (socket.receive()["code"], socket.await_close()) == ("not_signed_in", 4401)

    with queue_socket(server, player.headers) as socket:
        for sent, answer in [
            *((action, {"code": "not_for_the_queue"}) for action in [*ActionType, "react"]),
            ("ping", {"type": "pong"}),
            ("leave", {"type": "left"}),
        ]:
            socket.send(json.dumps({"type": sent, "seq": 1}))
            hear(socket, **answer)


def test_any_other_address_is_closed(server):
    with RaceSocket(server, "", Program(server).headers, "/ws/v1/nowhere") as socket:
        assert (socket.receive()["code"], socket.await_close()) == ("no_such_route", 4404)
