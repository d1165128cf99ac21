import time

import redis

from games.sockets.match_waiters import SILENCE_S, Waiter
from tests.support.matching import hear, queue_socket
from tests.support.server import wait_for


def test_waiting_takes_a_player(server):
    for headers, code in ({}, "not_signed_in"), ({"Authorization": "Bearer no"}, "bad_token"):
        with queue_socket(server, headers) as socket:
            assert hear(socket)["code"] == code
            wait_for(lambda: socket.close_code == 4401)


def test_closing_or_asking_leaves_the_queue_and_a_bad_frame_does_not(server, ann, bo):
    with queue_socket(server, ann.headers) as socket:
        hear(socket, others_waiting=0)
        socket.send('{"type": "move"}')
        assert hear(socket, type="error")["code"] == "not_for_the_queue"
        socket.send('{"type": "leave"}')
        hear(socket, type="left")
    with redis.Redis.from_url(server.redis_url) as client:
        assert client.zscore("fricelle:{match}:queue", ann.id) is None
        with queue_socket(server, bo.headers) as socket:
            hear(socket, type="snapshot")
            assert client.zscore("fricelle:{match}:queue", bo.id)
        wait_for(lambda: not client.zscore("fricelle:{match}:queue", bo.id))


def test_someone_in_a_race_counts_as_online(server, ann, code):
    with redis.Redis.from_url(server.redis_url) as client, ann.connect(code):
        wait_for(lambda: client.zscore("fricelle:{match}:online", ann.id))


def test_a_client_that_has_pinged_loses_its_place_while_it_is_silent():
    waiter = Waiter("ann")
    assert waiter.stays
    waiter.pinged_at = time.monotonic() - SILENCE_S - 1
    assert not waiter.stays
    waiter.pinged_at = time.monotonic()
    assert waiter.stays
