from contextlib import ExitStack, suppress

from websockets.exceptions import ConnectionClosed

from games.sockets import registry
from games.sockets.base_consumer import FRAMES_ALLOWED
from tests.support.commands import fricelle
from tests.support.cookies import session_cookie
from tests.support.programs import RaceSocket
from tests.support.refusals import refused


def test_a_long_game_arrives_in_one_burst_but_a_flood_is_turned_away(ann, code):
    with ann.connect(code) as socket:
        socket.play(["5a", "undo"] * 300)

        with suppress(ConnectionClosed):
            for _ in range(5 * FRAMES_ALLOWED[0]):
                socket.send(type="ping")

        assert socket.expect("error")["code"] == "rate_limited"
        assert socket.await_close() == 4429


def test_a_player_has_only_so_many_sockets(server, ann, bo, code):
    with ExitStack() as sockets:
        for _ in range(registry.MOST_OF_A_PLAYER):
            sockets.enter_context(ann.connect(code))

        extra = sockets.enter_context(RaceSocket(server, code, ann.headers))

        assert (extra.receive()["code"], extra.await_close()) == ("too_many_sockets", 4429)
        sockets.enter_context(bo.connect(code)).play(["5a"])


def test_an_address_has_only_so_many_at_a_time(monkeypatch):
    monkeypatch.setattr(registry, "MOST_OF_AN_ADDRESS", 1)
    counted = registry.SocketRegistry()

    with counted.of_address("a"), counted.of_address("b"), refused("too_many_sockets"):
        counted.of_address("a").__enter__()
    with counted.of_address("a"):
        pass


def test_sockets_close_when_their_credentials_end_and_others_stay(server, ann, bo, code):
    cookie = {"Cookie": session_cookie(ann), "Origin": server.url}
    revoke = (
        f"Token.objects.filter(player={ann.id!r}).delete();"
        f"Session.objects.filter(pk={cookie['Cookie'].partition('=')[2]!r}).delete()"
    )
    with (
        ann.connect(code) as program,
        RaceSocket(server, code, cookie).greeted() as browser,
        bo.connect(code) as other,
    ):
        done = fricelle("manage", "shell", "-c", revoke, env={"FRICELLE_DATA": server.data_dir})

        assert done.returncode == 0, done.stderr
        assert (program.await_close(), browser.await_close()) == (4401, 4409)
        other.play(["5a"])
