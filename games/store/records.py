"""How races, progress and actions are spelled in Redis.

What is stored must open in every later release. A new field with a default needs nothing here.
For any other change, raise FORMAT and convert the older records as they are read.
"""

import logging
from collections.abc import Iterable, Mapping
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import asdict

from games.freecell.board import Board
from games.freecell.cards import Card
from games.freecell.play import Action
from games.problems import Problem, ProblemError
from games.race.history import Entry
from games.race.seats import GameStatus, Progress
from games.race.state import RaceRecord, RaceState

logger = logging.getLogger(__name__)

FORMAT = 3


class _Format(Struct):
    format: int


class _StoredProgress(Struct, array_like=True):
    """A game's progress as a JSON array, in this order. commit.lua puts the time in front."""

    status: GameStatus
    seq: int
    moves: int
    undos: int
    columns: tuple[tuple[Card, ...], ...]
    cells: tuple[Card | None, ...]
    foundations: tuple[int, ...]
    closing_moves: int


_RECORD_FIELDS = msgspec.structs.fields(RaceRecord)
_format_decoder = msgspec.json.Decoder(_Format)
_record_decoder = msgspec.json.Decoder(RaceRecord)
_progress_decoder = msgspec.json.Decoder(_StoredProgress)


def write_race(race: RaceRecord) -> bytes:
    fields = {each.encode_name: getattr(race, each.name) for each in _RECORD_FIELDS}
    return msgspec.json.encode({"format": FORMAT, **fields})


def read_race(fields: Mapping[str, str], now: int) -> RaceState:
    """Read a race's hash, or the part of it that an ending carries. Raises ValueError."""
    record = _read_record(fields["record"])
    progress: dict[str, Progress] = {}
    # Nobody counts as gone for a time in which the whole site was away.
    resumed_at = int(fields.get("resumed_at", 0))
    here_until = {seat.player_id: resumed_at for seat in record.seats} if resumed_at else {}
    for name, value in fields.items():
        match name.split(":"):
            case ["progress", game_id]:
                progress[game_id] = read_progress(value)
            case ["here", player_id, _source]:
                here_until[player_id] = max(int(value), here_until.get(player_id, 0))
    return RaceState(
        **asdict(record),
        progress=progress,
        here_until=here_until,
        finished_at=int(fields["finished_at"]) if "finished_at" in fields else None,
        is_interrupted=fields.get("interrupted") == "1",
        now=now,
    )


def write_progress(progress: Progress) -> bytes:
    board, status, seq, moves, undos, _, closing_moves, _ = progress
    return msgspec.json.encode(_StoredProgress(status, seq, moves, undos, *board, closing_moves))


def read_progress(text: str) -> Progress:
    at_ms, _, rest = text.partition(" ")
    stored = _progress_decoder.decode(rest)
    board = Board(stored.columns, stored.cells, stored.foundations)
    counts = stored.seq, stored.moves, stored.undos
    return Progress(board, stored.status, *counts, int(at_ms), stored.closing_moves)


def read_entry(text: str) -> Entry:
    at_ms, _, action = text.partition(" ")
    return Entry(int(at_ms), Action.parse(action))


def read_log(game_id: str, texts: Iterable[str]) -> list[Entry]:
    """Read a game's log. Raises ProblemError if it is damaged."""
    try:
        return [read_entry(text) for text in texts]
    except ValueError as error:
        logger.error("The log of game %s cannot be read: %r", game_id, error)
        raise ProblemError(Problem.RACE_LOST) from None


def write_entry(entry: Entry) -> str:
    return f"{entry.at_ms} {entry.action}"


def _read_record(text: str) -> RaceRecord:
    found = _format_decoder.decode(text).format
    if found > FORMAT:
        raise ValueError(f"Race format {found} is newer than this release. Upgrade it.")
    if found == FORMAT:
        return _record_decoder.decode(text)
    return msgspec.convert(_from_format_2(msgspec.json.decode(text)), RaceRecord)


def _from_format_2(old: dict[str, Any]) -> dict[str, Any]:
    """Format 2 had the deal's facts and the host beside the other fields, and no room."""
    door = old["door"]
    members: dict[str, dict[str, Any]] = {
        player_id: {"has_raced": True} for player_id in door["regulars"]
    }
    for seat in (seat for seat in old["seats"] if not seat["pace"]):
        handicap = {"cells": seat["rules"]["cells"], "delay_ms": seat["delay_ms"]}
        members.setdefault(seat["player_id"], {}).update(handicap=handicap)
    room = door | {
        "code": None,
        "host": old["host"],
        "is_vacant": not old["seats"],
        "members": [{"id": player_id, **facts} for player_id, facts in members.items()],
    }
    facts = {name: old[name] for name in ("typed_by", "day", "par")}
    return old | {
        "options": old["options"] | old["options"]["rules"],
        "deal": {"number": old["deal"], "difficulty": old["deal_difficulty"], **facts},
        "places_by_progress": False,
        "room": room if old["kind"] == "friends" else None,
    }
