"""Every message on the queue's socket. docs/api.md describes them for other programs."""

from enum import StrEnum

import orjson

from games.live.protocol import MAX_FRAME_LENGTH
from games.matching.queue import Place, Roll
from games.problems import Problem, ProblemError

OFFER_AFTER_MS = 15_000


class Request(StrEnum):
    PING = "ping"
    LEAVE = "leave"


def parse(text: str | None) -> Request:
    """Read one frame; None stands for a binary one. Raises ProblemError."""
    if text is None:
        raise ProblemError(Problem.BINARY_FRAME)
    if len(text) > MAX_FRAME_LENGTH:
        raise ProblemError(Problem.FRAME_TOO_LARGE)
    try:
        message = orjson.loads(text)
    except orjson.JSONDecodeError:
        message = None
    if not isinstance(message, dict):
        raise ProblemError(Problem.NOT_JSON)
    try:
        return Request(message.get("type", ""))
    except ValueError:
        raise ProblemError(Problem.NOT_FOR_THE_QUEUE) from None


def snapshot(roll: Roll, place: Place) -> str:
    waiting, online = max(0, roll.waiting - 1), max(0, roll.online - 1)
    offer = not online or place.waited_ms >= OFFER_AFTER_MS
    return _frame("snapshot", others_waiting=waiting, others_online=online, offer=offer)


def matched(code: str) -> str:
    return _frame("matched", code=code)


def left() -> str:
    return _frame("left")


def _frame(message_type: str, **fields: object) -> str:
    return orjson.dumps({"type": message_type, **fields}).decode()
