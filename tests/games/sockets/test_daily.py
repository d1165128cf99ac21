from concurrent.futures import ThreadPoolExecutor

from tests.support.programs import Program


def test_players_who_start_at_once_get_one_attempt_each_on_one_layout(server):
    players = [Program(server) for _ in range(4)]
    with ThreadPoolExecutor(8) as pool:
        races = list(pool.map(lambda each: each.call("POST", "/daily/attempt").body, players * 2))
    layouts = {}
    for player, race, again in zip(players, races, races[4:], strict=False):
        # Unless midnight fell between the two.
        assert race["code"] == again["code"] or race["day"] != again["day"]
        with player.connect(race["code"]) as socket:
            assert (
                layouts.setdefault(race["day"], socket.snapshot["layout"])
                == socket.snapshot["board"]
            )


def test_the_socket_tells_a_player_no_number_and_a_spectator_no_card(server):
    player, spectator = Program(server), Program(server)
    race = player.call("POST", "/daily/attempt").body
    with player.connect(race["code"]) as own, spectator.connect(race["code"]) as watching:
        own.play(["1a", "resign"])
        for socket in own, watching:
            finished = socket.await_status("finished")
        is_same_day = spectator.call("POST", "/daily/attempt").body["day"] == race["day"]
    if is_same_day:
        assert own.race["deal"] is finished["deal"] is None
        assert "foundations" not in str(watching.messages)
