"""Stands in for Docker's DNS, where one name has an address for each of a service's containers."""

import socket
import struct
from socketserver import UDPServer
from threading import Thread

_HEADER_BYTES = 12
_ANSWER, _NO_SUCH_NAME = 0x8180, 0x8183
# The name in the question, type A, class IN, Docker's ten minutes to live, and four bytes.
_RECORD = struct.pack("!HHHIH", 0xC000 | _HEADER_BYTES, 1, 1, 600, 4)


class NameServer(UDPServer):
    def __init__(self, name, addresses):
        super().__init__(("127.0.0.1", 0), None)
        self.port = self.server_address[1]
        self._name = bytes([len(name)]) + name.encode() + b"\0"
        self._addresses = addresses

    def __enter__(self):
        Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.shutdown()
        self.server_close()

    def finish_request(self, request, caller):
        query, line = request
        question = query[_HEADER_BYTES:]
        found = self._addresses() if question.startswith(self._name) else []
        header = struct.pack("!5H", _ANSWER if found else _NO_SUCH_NAME, 1, len(found), 0, 0)
        records = b"".join(_RECORD + socket.inet_aton(address) for address in found)
        line.sendto(query[:2] + header + question + records, caller)
