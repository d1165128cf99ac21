import socket
from contextlib import closing

from bench.latency import with_latency


def test_bytes_and_their_end_arrive_in_both_directions():
    with (
        socket.create_server(("127.0.0.1", 0)) as listener,
        with_latency(f"127.0.0.1:{listener.getsockname()[1]}") as address,
        socket.create_connection(tuple(address.split(":"))) as near,
        closing(listener.accept()[0]) as far,
    ):
        for sender, receiver in (near, far), (far, near):
            sent = bytes(range(256)) * 400
            sender.sendall(sent)
            sender.shutdown(socket.SHUT_WR)
            with receiver.makefile("rb") as stream:
                assert stream.read() == sent
