"""Every message on the queue's socket. docs/api.md describes them for other programs."""

from enum import StrEnum

import orjson

from games.matching.queue import QueuePlace, QueueStatus
from games.problems import Problem, ProblemError
from games.sockets.protocol import read_frame

OFFER_AFTER_MS = 15_000


class Request(StrEnum):
    PING = "ping"
    LEAVE = "leave"


def parse(text: str | None) -> Request:
    """Raises ProblemError."""
    message = read_frame(text)
    try:
        return Request(message.get("type", ""))
    except ValueError:
        raise ProblemError(Problem.NOT_FOR_THE_QUEUE) from None


def snapshot(status: QueueStatus, place: QueuePlace) -> str:
    waiting, online = max(0, status.waiting - 1), max(0, status.online - 1)
    offer = not online or place.waited_ms >= OFFER_AFTER_MS
    return _frame("snapshot", others_waiting=waiting, others_online=online, offer=offer)


def matched(code: str) -> str:
    return _frame("matched", code=code)


def left() -> str:
    return _frame("left")


def _frame(message_type: str, **fields: object) -> str:
    return orjson.dumps({"type": message_type, **fields}).decode()
