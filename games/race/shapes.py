"""Races, seats and games as the API, the socket and the pages send them.

The OpenAPI document and the browser's types are made from these declarations. A field whose
default is UNSET is sometimes left out.
"""

from datetime import date
from typing import Annotated, TypeAlias

from msgspec import UNSET, Meta, Struct, UnsetType

from games.freecell.board import BoardData
from games.freecell.play import ActionType
from games.freecell.rules import Variant
from games.race.kinds import Kind
from games.race.options import Options, about
from games.race.seats import GameStatus, Pace
from games.race.state import DealNumber, RaceStatus
from games.solver.difficulty import Difficulty
from server.accounts.emblems import Colour, Emblem

UNLESS_SEALED = "Left out only of another's tournament game that is sealed from you."

_Assisted: TypeAlias = Annotated[bool, about("Whether the solver has helped.")]
_Day: TypeAlias = Annotated[date | None, about("Set on the deal of that day's daily.")]
_Deal: TypeAlias = Annotated[
    DealNumber | None, about("The deal's number. Null while it is hidden.")
]
_Flagged: TypeAlias = Annotated[
    bool, about("Whether it is a win too quick for a human hand, or voided.")
]
_Handicapped: TypeAlias = Annotated[bool, about("Whether any seat of the race has a handicap.")]
Percent: TypeAlias = Annotated[
    int, Meta(ge=0, le=100), about("The share of the deal's knots that are undone. 100 for a win.")
]
_Timed: TypeAlias = Annotated[bool, about("False if the server cannot vouch for the time.")]
_Voided: TypeAlias = Annotated[bool, about("Whether a moderator has struck out this win.")]


class PlayerData(Struct):
    id: str
    name: Annotated[str, about("In a race it may be the room's, or end in (bot), (2) or so.")]
    is_account: Annotated[bool, about("False of a guest, whose name is not reserved.")]
    is_bot: Annotated[bool, about("Whether it is a declared program, or the server's own bot.")]
    emblem: Annotated[Emblem, about("In a race, another if an earlier player has the same.")]
    colour: Annotated[Colour, about("In a race, another if an earlier player has the same.")]


class SilhouetteData(Struct):
    columns: Annotated[list[int], about("Their heights.")]
    cells: Annotated[int, about("How many are in use.")]


class SeatData(Struct, kw_only=True):
    player: PlayerData
    game: Annotated[str, about("The game's id.")]
    status: GameStatus
    progress: Percent
    time_ms: Annotated[int | None, about("A winner's, if the game is timed.")]
    place: Annotated[int | None, about("Null until it is known.")]
    cells: Annotated[int, about("How many cells this seat plays with.")]
    delay_ms: Annotated[int, about("How long after the start it gets its cards.")]
    assisted: _Assisted
    flagged: _Flagged
    voided: Annotated[bool | UnsetType, about("Only of a win that a moderator has voided.")] = UNSET
    home: Annotated[int | UnsetType, about(f"Cards on the foundations. {UNLESS_SEALED}")] = UNSET
    moves: Annotated[int | UnsetType, about(UNLESS_SEALED)] = UNSET
    undos: Annotated[int | UnsetType, about(UNLESS_SEALED)] = UNSET
    silhouette: Annotated[SilhouetteData | UnsetType, about(UNLESS_SEALED)] = UNSET
    pace: Annotated[Pace | UnsetType, about("Only of a bot that the server plays.")] = UNSET
    here: Annotated[bool | UnsetType, about("Whether connected. Only in the lobby.")] = UNSET
    ready: Annotated[bool | UnsetType, about("Only in a lobby with a ready check.")] = UNSET
    renamed: Annotated[
        bool | UnsetType, about("Whether the room has named its player. Only in the lobby.")
    ] = UNSET
    gone_at_ms: Annotated[
        int | UnsetType,
        about("Only of a player who left an open game over 10 s ago: the `elapsed_ms` then."),
    ] = UNSET
    board: Annotated[BoardData | UnsetType, about("Only when all boards are open to you.")] = UNSET


class SeriesStandingData(Struct):
    rank: int
    player: PlayerData
    points: int
    wins: int
    rounds: Annotated[list[int | None], about("The points in each. Null for one that was missed.")]


class SeriesData(Struct, kw_only=True):
    code: Annotated[str, about("The first round's.")]
    round: Annotated[int, about("This race's number in the series.")]
    is_over: bool
    break_ms: Annotated[int | None, about("Until this round starts by itself, if it will.")]
    waiting: Annotated[list[PlayerData], about("Those who will be seated in the next round.")]
    standings: Annotated[list[SeriesStandingData], about("With this race, once it has finished.")]


class RaceData(Options, frozen=True, kw_only=True):
    code: str
    kind: Kind
    status: RaceStatus
    room: Annotated[str | None, about("The code to share. It leads to the room's current race.")]
    host: Annotated[str, about("A player's id.")]
    hosted: Annotated[bool, about("Whether the host has a host's powers. False in a quick match.")]
    may_start: Annotated[bool, about("Whether you may start the race now.")]
    locked: Annotated[bool, about("Whether newcomers are kept out.")]
    barred: Annotated[bool, about("Whether the host has barred you from the room.")]
    handicapped: _Handicapped
    cut_short: Annotated[bool, about("Whether the server lost the games that were still open.")]
    interrupted: Annotated[
        bool, about("Whether the site was away for over 30 s of it. It then moves no rating.")
    ]
    timed: _Timed
    places_by_progress: Annotated[
        bool, about("False of an older race, which placed those who did not win by cards home.")
    ]
    day: _Day
    deal: _Deal
    deal_difficulty: Annotated[
        Difficulty | None, about("As measured. Null before the start, or if unknown.")
    ]
    par: Annotated[
        int | None, about("The solver's fewest moves. Null before the start, or if unknown.")
    ]
    deal_typed: Annotated[bool, about("Whether a player chose the deal.")]
    unwinnable: Annotated[bool, about("Whether the deal is known to be lost.")]
    next: Annotated[str | None, about("The code of the rematch or round that follows.")]
    starts_in_ms: Annotated[int | None, about("Null in the lobby.")]
    elapsed_ms: Annotated[int | None, about("Null in the lobby.")]
    time_up_ms: Annotated[
        int | None, about("The `elapsed_ms` at which time is up. Null in the lobby.")
    ]
    series: SeriesData | None
    seats: list[SeatData]


class ActionData(Struct):
    seq: int
    at_ms: Annotated[int, about("Since the race's start.")]
    type: ActionType
    move: str | UnsetType = UNSET


class GameData(Struct, kw_only=True):
    id: str
    race: Annotated[
        str | None, about("Its code. Among friends, null unless you have been in that room.")
    ]
    player: PlayerData
    variant: Variant
    autoplay: bool
    cells: int
    delay_ms: int
    handicapped: _Handicapped
    deal: _Deal
    day: _Day
    status: GameStatus
    time_ms: int | None
    timed: _Timed
    home: int
    progress: Percent
    moves: int
    undos: int
    assisted: _Assisted
    flagged: _Flagged
    voided: _Voided
    line: Annotated[list[str], about("The moves that stand after undos.")]
    history: Annotated[list[ActionData], about("Every action.")]


class SnapshotData(Struct, kw_only=True):
    """All that a table needs to show a race, and the viewer's own game in it."""

    race: RaceData
    you: Annotated[str | None, about("Your id.")]
    layout: Annotated[BoardData | None, about("Your board before the first move.")]
    history: list[ActionData]
