"""Every message that a socket sends. docs/api.md describes them for other programs."""

from typing import Annotated, TypeAlias

import msgspec
from msgspec import Struct

from games.freecell.board import BoardData
from games.race.options import about
from games.race.shapes import SeatData, SnapshotData


class Ack(Struct, tag="ack"):
    seq: int


class ErrorMessage(Struct, tag="error"):
    code: str
    message: str


class Pong(Struct, tag="pong"):
    pass


# On a race's socket


class SnapshotMessage(SnapshotData, tag="snapshot", kw_only=True):
    seq: int
    board: BoardData | None


class Reject(Struct, tag="reject", kw_only=True):
    code: str
    message: str
    refused: Annotated[int, about("The refused action's `seq`.")]
    seq: int
    board: BoardData | None


class ProgressMessage(Struct, tag="progress"):
    seats: list[SeatData]


class ReactionData(Struct):
    player: str
    reaction: str


class Reactions(Struct, tag="reactions"):
    reactions: list[ReactionData]


RaceMessage: TypeAlias = (
    SnapshotMessage | ProgressMessage | Reactions | Ack | Reject | ErrorMessage | Pong
)

# On quick match's socket


class QueueSnapshot(Struct, tag="snapshot"):
    others_waiting: int
    others_online: int
    offer: Annotated[bool, about("Whether it is time to offer a bot or a ghost.")]


class Matched(Struct, tag="matched"):
    code: str


class Left(Struct, tag="left"):
    pass


MatchMessage: TypeAlias = QueueSnapshot | Matched | Left | ErrorMessage | Pong

_encoder = msgspec.json.Encoder()


def encode(message: RaceMessage | MatchMessage) -> str:
    return _encoder.encode(message).decode()
