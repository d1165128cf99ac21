"""How races, progress and actions are spelled in Redis.

What is stored must open in every later release: raise FORMAT on a change, and keep reading the
older ones.
"""

import logging
from collections.abc import Iterable, Mapping
from typing import Any

import orjson

from games.freecell.board import Board
from games.freecell.play import Action
from games.freecell.rules import Rules, Variant
from games.problems import Problem, ProblemError
from games.race.history import Entry
from games.race.options import Door, Options
from games.race.rounds import Person, Round, Tally
from games.race.seats import GameStatus, Pace, Progress, Seat
from games.race.state import Kind, RaceState
from games.solver.difficulty import Difficulty

logger = logging.getLogger(__name__)

# Format 2 lacks `timed`, and means a timed race.
FORMAT = 3


def write_race(race: RaceState) -> bytes:
    """All that changes by compare-and-set. Progress, presence and the finish are kept apart."""
    return orjson.dumps(
        {
            "format": FORMAT,
            "code": race.code,
            "kind": race.kind,
            "options": race.options,
            "deal": race.deal,
            "typed_by": race.typed_by,
            "day": race.day,
            "par": race.par,
            "deal_difficulty": race.deal_difficulty,
            "host": race.host,
            "created_at": race.created_at,
            "seats": race.seats,
            "starts_at": race.starts_at,
            "next": race.next,
            "time_called_at": race.time_called_at,
            "door": race.door,
            "round": race.round,
            "timed": race.timed,
        }
    )


def read_race(fields: Mapping[str, str], now: int) -> RaceState:
    """Read a race's hash, or the part of it that an ending carries."""
    record = orjson.loads(fields["record"])
    if (found := record.pop("format")) > FORMAT:
        raise ValueError(f"Race format {found} is newer than this release. Upgrade it.")
    record["kind"] = Kind(record["kind"])
    record["deal_difficulty"] = _difficulty(record["deal_difficulty"])
    record["options"]["difficulty"] = _difficulty(record["options"]["difficulty"])
    record["options"] = Options(**_with_rules(record["options"]))
    record["seats"] = tuple(map(_seat, record["seats"]))
    door = record["door"]
    record["door"] = Door(door["locked"], tuple(door["barred"]), tuple(door["regulars"]))
    record["round"] = _round(record["round"])
    progress: dict[str, Progress] = {}
    here_until: dict[str, int] = {}
    for name, value in fields.items():
        match name.split(":"):
            case ["progress", game_id]:
                progress[game_id] = read_progress(value)
            case ["here", player_id, _hub]:
                here_until[player_id] = max(int(value), here_until.get(player_id, 0))
    finished_at = int(fields["finished_at"]) if "finished_at" in fields else None
    return RaceState(
        **record,
        progress=progress,
        here_until=here_until,
        finished_at=finished_at,
        is_interrupted=fields.get("interrupted") == "1",
        now=now,
    )


def write_progress(progress: Progress) -> bytes:
    """Without `at_ms`, which commit.lua puts in front."""
    board, status, seq, moves, undos, _, closing_moves, _ = progress
    return orjson.dumps((status, seq, moves, undos, *board, closing_moves))


def read_progress(text: str) -> Progress:
    at_ms, _, rest = text.partition(" ")
    status, seq, moves, undos, columns, cells, foundations, closing_moves = orjson.loads(rest)
    board = Board(tuple(map(tuple, columns)), tuple(cells), tuple(foundations))
    return Progress(board, GameStatus(status), seq, moves, undos, int(at_ms), closing_moves)


def read_entry(text: str) -> Entry:
    at_ms, _, action = text.partition(" ")
    return Entry(int(at_ms), Action.parse(action))


def read_log(game_id: str, texts: Iterable[str]) -> list[Entry]:
    """Raises ProblemError if it is damaged."""
    try:
        return [read_entry(text) for text in texts]
    except ValueError as error:
        logger.error("The log of game %s cannot be read: %r", game_id, error)
        raise ProblemError(Problem.RACE_LOST) from None


def write_entry(entry: Entry) -> str:
    return f"{entry.at_ms} {entry.action}"


def _seat(record: dict[str, Any]) -> Seat:
    record["pace"] = Pace(pace) if (pace := record["pace"]) else None
    return Seat(**_with_rules(record))


def _round(record: dict[str, Any]) -> Round:
    record["earlier"] = tuple(
        Tally(Person(**tally["person"]), tuple(tally["points"]), tally["wins"])
        for tally in record["earlier"]
    )
    record["waiting"] = tuple(Person(**person) for person in record["waiting"])
    return Round(**record)


def _difficulty(name: str | None) -> Difficulty | None:
    return Difficulty(name) if name else None


def _with_rules(record: dict[str, Any]) -> dict[str, Any]:
    rules = record["rules"]
    return record | {"rules": Rules(Variant(rules["variant"]), rules["cells"], rules["autoplay"])}
