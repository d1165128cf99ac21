"""Rows become the same values that live races are, so the rest of the code need not care."""

from itertools import groupby

import msgspec
from django.db.models import Q
from django.utils import timezone
from msgspec.structs import replace

from games import models
from games.archive.formats import read_history
from games.freecell.board import Board
from games.problems import Problem, ProblemError
from games.race.calendar import to_milliseconds
from games.race.history import Entry
from games.race.kinds import Kind
from games.race.options import Options
from games.race.room import RoomState
from games.race.rounds import Placing, Round, Tally, add_round
from games.race.seats import GameStatus, Pace, Person, Progress, Seat
from games.race.state import LOBBY_LIFETIME_MS, DealChoice, RaceState, Seal
from games.solver.difficulty import Difficulty
from server.accounts.emblems import Colour, Emblem
from server.accounts.models import Player


def race(code: str) -> RaceState:
    """Read a race that is not in Redis. Raises ProblemError."""
    row = models.Race.objects.select_related("room", "next").filter(pk=code).first()
    if row is None:
        raise ProblemError(Problem.NO_SUCH_RACE)
    if row.started_at is None:
        raise ProblemError(Problem.RACE_EXPIRED if _may_have_expired(row) else Problem.RACE_LOST)
    games = list(row.games.select_related("player").defer("history").order_by("seat"))
    starts_at = to_milliseconds(row.started_at)
    # If Redis lost the race half-way, the games that had ended are all there is of it.
    finished_at = to_milliseconds(row.finished_at or max(game.ended_at for game in games))
    difficulty = Difficulty(row.deal_difficulty) if row.deal_difficulty else None
    seal = Seal(row.seal, to_milliseconds(row.seal_ends_at)) if row.seal_ends_at else None
    return RaceState(
        code=row.code,
        kind=Kind(row.kind),
        # Not strictly, since SQLite spelled the switches of migrated races as 0 and 1.
        options=msgspec.convert(row.options, Options, strict=False),
        choice=DealChoice(row.deal, row.typed_by_id, row.day, row.par, difficulty, seal),
        room=_room_of(row),
        created_at=to_milliseconds(row.created_at),
        seats=tuple(seat_of(game, starts_at) for game in games),
        starts_at=starts_at,
        finished_at=finished_at,
        is_cut_short=row.finished_at is None,
        is_interrupted=row.interrupted,
        timed=all(game.timed for game in games),
        places_by_progress=all(game.progress is not None for game in games),
        next=row.next_id,
        round=Round(row.round_number, row.first_round_id, _tallies_before(row)),
        progress={game.id: progress_of(game) for game in games},
        now=finished_at,
    )


def history(game_id: str) -> list[Entry]:
    stored = models.Game.objects.filter(pk=game_id).values_list("history", flat=True).first()
    return read_history(stored) if stored else []


def code_of_game(game_id: str) -> str | None:
    return models.Game.objects.filter(pk=game_id).values_list("race", flat=True).first()


def source_code(code: str) -> str | None:
    """The code of the race whose deal this one borrows."""
    return models.Chase.objects.filter(race=code).values_list("source", flat=True).first()


def differs(race: RaceState, game: models.Game) -> bool:
    """Whether `race` has another result for the game than the archive has, or none."""
    seat = next((seat for seat in race.seats if seat.game_id == game.pk), None)
    if seat is None:
        return True
    progress = race.progress_of(seat)
    live = race.status_of(seat), race.time_of(seat), progress.board.home, progress.moves
    return live != (game.status, game.time_ms, game.home, game.moves)


def _may_have_expired(row: models.Race) -> bool:
    """Whether the race can have left Redis without a fault, as only an old lobby does."""
    age_ms = to_milliseconds(timezone.now()) - to_milliseconds(row.created_at)
    return Kind(row.kind).policy.has_room and age_ms >= LOBBY_LIFETIME_MS


def _room_of(row: models.Race) -> RoomState | None:
    if row.room:
        room = msgspec.convert(row.room.state, RoomState)
        # A race that the room has moved on from keeps the host that it had.
        return room.with_host(row.host_id) if row.next and row.next.started_at else room
    return RoomState(code=None, host=row.host_id) if Kind(row.kind).policy.has_room else None


def _tallies_before(row: models.Race) -> tuple[Tally, ...]:
    if row.first_round_id is None:
        return ()
    earlier = models.Race.objects.filter(
        Q(pk=row.first_round_id) | Q(first_round=row.first_round_id),
        round_number__lt=row.round_number,
    )
    games = (
        models.Game.objects.filter(race__in=earlier, place__isnull=False)
        .select_related("player", "race")
        .defer("history", "board")
        .order_by("race__round_number", "seat")
    )
    tallies: tuple[Tally, ...] = ()
    for number, of_round in groupby(games, lambda game: game.race.round_number):
        tallies = add_round(tallies, number, [_placing(game) for game in of_round])
    return tallies


def person_of(player: Player) -> Person:
    emblem, colour = Emblem(player.emblem), Colour(player.colour)
    return Person(player.pk, player.name, player.is_account, player.is_bot, emblem, colour)


def shown_person_of(player: Player) -> Person:
    """The player as they are shown outside any race, which for a bot is with its label."""
    return replace(person_of(player), name=player.shown_name)


def _placing(game: models.Game) -> Placing:
    return Placing(person_of(game.player), game.place or 0, game.time_ms is not None)


def seat_of(game: models.Game, starts_at: int) -> Seat:
    return Seat(
        player_id=game.player.pk,
        name=game.player.name,
        game_id=game.id,
        rules=game.rules,
        joined_at=starts_at,
        delay_ms=game.delay_ms,
        assisted=game.assisted,
        pace=Pace(game.player.bot_pace) if game.player.bot_pace else None,
        voided=game.voided,
    ).taken_by(person_of(game.player))


def progress_of(game: models.Game) -> Progress:
    return Progress(
        Board.from_data(game.board),
        GameStatus(game.status),
        moves=game.moves,
        undos=game.undos,
        at_ms=to_milliseconds(game.ended_at) - to_milliseconds(game.started_at),
        flagged=game.flagged,
    )
