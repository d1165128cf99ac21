"""Reads the frames that a race's socket gets, and writes those that it sends."""

from collections.abc import Iterable, Mapping
from typing import Any, cast

import msgspec
import orjson

from games.explanations import explain
from games.freecell.deals import deal
from games.freecell.notation import MalformedMoveError
from games.freecell.play import Action, ActionType
from games.freecell.refusals import IllegalMoveError
from games.problems import Problem, ProblemError
from games.race.history import GameHistory, Submission
from games.race.presentation import present_race, present_seats
from games.race.seats import Person, Seat
from games.race.shapes import ActionData
from games.race.state import RaceState
from games.race.visibility import Detail, Sight
from games.sockets.messages import (
    Ack,
    ErrorMessage,
    Pong,
    ProgressMessage,
    ReactionData,
    Reactions,
    Reject,
    SnapshotMessage,
    encode,
)
from games.sockets.reactions import Reaction

MAX_FRAME_LENGTH = 4096


# From a client


class Ping:
    """A browser's test of its connection, since it cannot see WebSocket's own pings."""


def read_frame(text: str | None) -> dict[str, Any]:
    """The JSON object in a frame. None stands for a binary frame. Raises ProblemError."""
    if text is None:
        raise ProblemError(Problem.BINARY_FRAME)
    if len(text) > MAX_FRAME_LENGTH:
        raise ProblemError(Problem.FRAME_TOO_LARGE)
    try:
        message = orjson.loads(text)
    except orjson.JSONDecodeError:
        raise ProblemError(Problem.NOT_JSON) from None
    if not isinstance(message, dict):
        raise ProblemError(Problem.NOT_JSON)
    return message


def parse(text: str | None) -> Submission | Ping | Reaction:
    """What a frame asks for. Raises ProblemError."""
    message = read_frame(text)
    if message.get("type") == "ping":
        return Ping()
    if message.get("type") == "react":
        return _parse_reaction(message)
    action, seq, base = _parse_action(message), message.get("seq"), message.get("base")
    # Not isinstance(), which would let true pass for 1.
    if type(seq) is not int or seq < 1:
        raise ProblemError(Problem.BAD_SEQ)
    if base is not None and type(base) is not int:
        raise ProblemError(Problem.BAD_BASE)
    return Submission(seq, action, base)


def _parse_reaction(message: dict[str, Any]) -> Reaction:
    try:
        return Reaction(message.get("reaction", ""))
    except ValueError:
        raise ProblemError(Problem.BAD_REACTION) from None


def _parse_action(message: dict[str, Any]) -> Action:
    if message.get("type") == "move":
        try:
            return Action.of_move(message.get("move", ""))
        except (MalformedMoveError, TypeError):
            raise ProblemError(Problem.BAD_MOVE) from None
    try:
        return Action(ActionType(message.get("type", "")))
    except ValueError:
        raise ProblemError(Problem.UNKNOWN_TYPE) from None


# From the server


def snapshot(race: RaceState, sight: Sight, game: GameHistory | None, history: bytes) -> str:
    """A snapshot whose `history` is JSON already, since a long one is spelled in parts."""
    return encode(
        SnapshotMessage(
            race=present_race(race, sight),
            you=sight.viewer_id,
            seq=game.seq if game else 0,
            board=game.play.board.to_data() if game else None,
            # For a player who is not told the deal's number.
            layout=deal(race.deal).to_data() if game else None,
            history=cast(list[ActionData], msgspec.Raw(history)),
        )
    )


def ack(seq: int) -> str:
    return encode(Ack(seq))


def reject(refusal: ProblemError | IllegalMoveError, refused: int, game: GameHistory | None) -> str:
    seq, board = (game.seq, game.play.board.to_data()) if game else (0, None)
    return encode(Reject(**explain(refusal), refused=refused, seq=seq, board=board))


def progress(
    race: RaceState, seats: Iterable[Seat], detail: Detail, people: Mapping[str, Person] | None
) -> str:
    return encode(ProgressMessage(present_seats(race, seats, detail, people)))


def reactions(by_player: Mapping[str, str]) -> str:
    return encode(Reactions([ReactionData(*each) for each in by_player.items()]))


def error(problem: Problem) -> str:
    return encode(ErrorMessage(**explain(ProblemError(problem))))


def pong() -> str:
    return encode(Pong())


def close_code(problem: Problem) -> int:
    """The code to close a socket with. After 4401, 4403 or 4404 it is no use to reconnect."""
    return 4000 + problem.http_status
