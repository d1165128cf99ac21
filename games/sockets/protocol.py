"""Every message on a race's socket. docs/api.md describes them for other programs."""

from collections.abc import Iterable, Mapping
from typing import Any

import orjson

from games.explanations import explain
from games.freecell.deals import deal
from games.freecell.notation import MalformedMoveError
from games.freecell.play import Action, ActionType
from games.freecell.refusals import IllegalMoveError
from games.problems import Problem, ProblemError
from games.race.history import GameHistory, Submission
from games.race.presentation import Data, present_race, present_seats
from games.race.seats import Seat
from games.race.state import RaceState
from games.sockets.reactions import Reaction

MAX_FRAME_LENGTH = 4096


# From a client


class Ping:
    """A browser cannot see WebSocket's own ping frames, so it tests the line with this."""


def read_frame(text: str | None) -> dict[str, Any]:
    """None stands for a binary one. Raises ProblemError."""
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
    """Raises ProblemError."""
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


def snapshot(
    race: RaceState, viewer_id: str | None, attempt: GameHistory | None, history: bytes
) -> str:
    """`history` is JSON already. The layout is for a player who is not told the deal's number."""
    return _frame(
        "snapshot",
        race=present_race(race, viewer_id),
        you=viewer_id,
        **_position(attempt),
        layout=attempt and deal(race.deal).to_data(),
        history=orjson.Fragment(history),
    )


def ack(seq: int) -> str:
    return _frame("ack", seq=seq)


def reject(
    refusal: ProblemError | IllegalMoveError, refused: int, attempt: GameHistory | None
) -> str:
    return _frame("reject", **explain(refusal), refused=refused, **_position(attempt))


def progress(race: RaceState, seats: Iterable[Seat], *, with_boards: bool) -> str:
    return _frame("progress", seats=present_seats(race, seats, with_boards=with_boards))


def reactions(by_player: Mapping[str, str]) -> str:
    listed = [{"player": player_id, "reaction": each} for player_id, each in by_player.items()]
    return _frame("reactions", reactions=listed)


def error(problem: Problem) -> str:
    return _frame("error", **explain(ProblemError(problem)))


def pong() -> str:
    return _frame("pong")


def close_code(problem: Problem) -> int:
    """After 4401 or 4404 it is no use to reconnect."""
    return 4000 + problem.http_status


def _position(attempt: GameHistory | None) -> Data:
    if attempt is None:
        return {"seq": 0, "board": None}
    return {"seq": attempt.seq, "board": attempt.play.board.to_data()}


def _frame(message_type: str, **fields: object) -> str:
    return orjson.dumps({"type": message_type, **fields}).decode()
