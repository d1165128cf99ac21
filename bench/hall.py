"""People in a hall, who use the pages and the socket as their browsers would."""

import asyncio
import re
from collections.abc import Sequence
from http.client import parse_headers
from http.cookies import SimpleCookie
from io import BytesIO
from typing import Any
from urllib.parse import urlencode

import orjson
from websockets.asyncio.client import connect
from websockets.typing import Origin

from bench.races import RefusedError


class Attendee:
    """One browser, with its cookies. Nothing is asked twice, so any refusal is a loss."""

    def __init__(self, address: str) -> None:
        self.address = address
        self._cookies: dict[str, str] = {}

    async def get(self, path: str) -> bytes:
        return await self._ask("GET", path, b"")

    async def post(self, path: str, **fields: object) -> bytes:
        return await self._ask("POST", path, urlencode(fields).encode())

    async def play(self, code: str, line: Sequence[str], pause_s: float) -> None:
        """Make the moves at a steady pace from now, and see each one acknowledged.

        A move that is overdue goes at once, since a browser lets its player go on meanwhile.
        """
        loop = asyncio.get_running_loop()
        dealt_at = loop.time()
        async with connect(
            f"ws://{self.address}/ws/v1/races/{code}",
            origin=Origin(f"http://{self.address}"),
            additional_headers={"Cookie": self._cookie_header()},
            compression=None,
            open_timeout=None,
            ping_interval=None,
            max_queue=None,
            proxy=None,
        ) as socket:
            for seq, move in enumerate(line, start=1):
                await asyncio.sleep(dealt_at + seq * pause_s - loop.time())
                await socket.send(orjson.dumps({"type": "move", "seq": seq, "move": move}).decode())
                while (message := orjson.loads(await socket.recv()))["type"] != "ack":
                    if message["type"] in ("reject", "error"):
                        raise RefusedError(f"A move was answered with {message}")

    async def _ask(self, method: str, path: str, body: bytes) -> bytes:
        host, port = self.address.split(":")
        reader, writer = await asyncio.open_connection(host, int(port))
        head = (
            f"{method} {path} HTTP/1.0\r\nHost: {self.address}\r\nContent-Length: {len(body)}\r\n"
            f"Cookie: {self._cookie_header()}\r\n"
            f"X-CSRFToken: {self._cookies.get('fricelle_csrf', '')}\r\n"
            "Content-Type: application/x-www-form-urlencoded\r\n\r\n"
        )
        writer.write(head.encode() + body)
        answer = BytesIO(await reader.read())
        writer.close()
        status = answer.readline().decode()
        for header in parse_headers(answer).get_all("Set-Cookie", []):
            self._cookies |= {name: each.value for name, each in SimpleCookie(header).items()}
        if not re.match(r"HTTP/1\.\d [23]", status):
            raise RefusedError(f"{method} {path} was answered with {status.strip() or 'nothing'}")
        return answer.read()

    def _cookie_header(self) -> str:
        return "; ".join(f"{name}={value}" for name, value in self._cookies.items())


def data_in(page: bytes, name: str) -> Any:
    """What a page has come with for its script."""
    found = re.search(f'<script id="{name}" type="application/json">(.*?)</script>'.encode(), page)
    if found is None:
        raise RefusedError(f"The page has no {name}.")
    return orjson.loads(found[1])
