"""A race as an immutable value. Times are milliseconds on Redis's clock, handed in."""

from bisect import bisect_left
from collections.abc import Mapping
from datetime import date
from enum import StrEnum
from typing import Annotated, Self, TypeAlias

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from games.freecell.board import CELL_COUNT
from games.freecell.deals import FIRST_DEAL, LAST_DEAL, deal
from games.freecell.progress import percent_done
from games.freecell.rules import Variant
from games.problems import Problem, ProblemError
from games.race.kinds import Kind
from games.race.options import Options
from games.race.room import RoomState, as_shown
from games.race.rounds import Round
from games.race.seats import GameStatus, Handicap, Pace, Person, Progress, Seat, is_suspect
from games.solver.difficulty import Difficulty

MAX_SEATS = 50
LOBBY_LIFETIME_MS = 24 * 60 * 60 * 1000
LAST_CALL_MS = 30_000
# A reload or a tunnel is shorter than this, and not worth telling the others about.
GONE_AFTER_MS = 10_000

DealNumber: TypeAlias = Annotated[int, Meta(ge=FIRST_DEAL, le=LAST_DEAL)]


class RaceStatus(StrEnum):
    LOBBY = "lobby"
    COUNTDOWN = "countdown"
    RACING = "racing"
    FINISHED = "finished"


class Seal(Struct, frozen=True):
    """Keeps the games that bear it from everyone who has not won one of them, for a time.

    It belongs to those games and not to their deal's number. They end when it does, at the latest.
    """

    id: str = field(name="id")
    until: int = field(name="until")


class DealChoice(Struct, frozen=True):
    """A race's deal, and what was known of it when it was chosen."""

    number: DealNumber = field(name="number")
    # Whoever chose the number, and so could have studied it. None if the server drew it.
    typed_by: str | None = field(name="typed_by", default=None)
    # The day whose sealed daily this deal was.
    day: date | None = field(name="day", default=None)
    # What the solver had found, if anything.
    par: int | None = field(name="par", default=None)
    difficulty: Difficulty | None = field(name="difficulty", default=None)
    seal: Seal | None = field(name="seal", default=None)

    @property
    def began_sealed(self) -> bool:
        """Whether it was chosen under a seal of either sort, which may have ended since."""
        return self.day is not None or self.seal is not None


class RaceRecord(Struct, frozen=True, kw_only=True):
    """The part of a race that is stored as one value, and changes by compare-and-set.

    Every stored field has its name spelled out, so that renaming it here cannot change the format.
    """

    code: str = field(name="code")
    kind: Kind = field(name="kind")
    options: Options = field(name="options")
    choice: DealChoice = field(name="deal")
    # None for the kinds that are played alone.
    room: RoomState | None = field(name="room", default=None)
    round: Round = field(name="round", default=Round())
    seats: tuple[Seat, ...] = field(name="seats", default=())
    created_at: int = field(name="created_at")
    starts_at: int | None = field(name="starts_at", default=None)
    time_called_at: int | None = field(name="time_called_at", default=None)
    # False of a solo game whose moves are checked, but whose time the server cannot vouch for.
    timed: bool = field(name="timed", default=True)
    # False of a race from before there was progress. Its places go by cards home alone.
    places_by_progress: bool = field(name="places_by_progress", default=True)
    # The code of the rematch or round that follows.
    next: str | None = field(name="next", default=None)


class RaceState(RaceRecord, frozen=True, kw_only=True):
    """A race's record together with what has happened in it, as of the moment `now`."""

    now: int
    # By game, for those that have had an action.
    progress: Mapping[str, Progress] = {}
    # By player: until when they count as connected.
    here_until: Mapping[str, int] = {}
    finished_at: int | None = None
    # Redis lost it half-way, so only the games that had ended are left.
    is_cut_short: bool = False
    # The whole site was away for over 30 seconds while it ran.
    is_interrupted: bool = False

    # Questions

    @property
    def deal(self) -> int:
        return self.choice.number

    @property
    def host(self) -> str:
        """The id of the room's host, or of the one player of a race that has no room."""
        return self.room.host if self.room else self.seats[0].player_id

    @property
    def room_code(self) -> str | None:
        return self.room.code if self.room else None

    @property
    def status(self) -> RaceStatus:
        if self.finished_at is not None:
            return RaceStatus.FINISHED
        if self.starts_at is None:
            return RaceStatus.LOBBY
        return RaceStatus.COUNTDOWN if self.now < self.starts_at else RaceStatus.RACING

    @property
    def is_revealed(self) -> bool:
        return self.status in (RaceStatus.RACING, RaceStatus.FINISHED)

    @property
    def deadline(self) -> int:
        """When the lobby expires or, once started, when time is up."""
        if self.starts_at is None:
            return self.created_at + LOBBY_LIFETIME_MS
        limit = self.starts_at + self.options.time_limit_s * 1000
        if self.choice.seal:
            limit = min(limit, self.choice.seal.until)
        return min(limit, self.time_called_at + LAST_CALL_MS) if self.time_called_at else limit

    @property
    def next_opening(self) -> int | None:
        """When the next seat that is still waiting gets its cards."""
        if self.starts_at is None or self.finished_at is not None:
            return None
        openings = (self.starts_at + seat.delay_ms for seat in self.seats)
        return min((opening for opening in openings if opening > self.now), default=None)

    @property
    def is_series(self) -> bool:
        return bool(self.options.rounds or self.options.first_to)

    @property
    def series_code(self) -> str:
        return self.round.first_code or self.code

    @property
    def is_handicapped(self) -> bool:
        return any(seat.handicap != Handicap() for seat in self.seats)

    @property
    def fewest_cells(self) -> int:
        return min((seat.rules.cells for seat in self.seats), default=CELL_COUNT)

    @property
    def is_due_to_close(self) -> bool:
        return self.status is RaceStatus.RACING and (
            self.now >= self.deadline or all(self.status_of(s).has_ended for s in self.seats)
        )

    @property
    def people(self) -> list[Seat]:
        """The seats that are played through a socket, which a declared bot's is too."""
        return [seat for seat in self.seats if not seat.is_server_bot]

    @property
    def server_bots(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.is_server_bot]

    @property
    def seatless_host(self) -> str | None:
        """The host's id, if they run the race without playing in it."""
        if self.options.host_plays or self.room is None or self.seat_of(self.host):
            return None
        return self.host if self.room.is_hosted_by(self.host) else None

    @property
    def participants(self) -> list[str]:
        """The ids of the people, and of a host who has no seat."""
        return [*(seat.player_id for seat in self.people), *filter(None, [self.seatless_host])]

    def seat_of(self, player_id: str | None) -> Seat | None:
        return next((seat for seat in self.seats if seat.player_id == player_id), None)

    def is_waiting_for_next_round(self, player_id: str | None) -> bool:
        return any(person.id == player_id for person in self.round.waiting)

    def has_place_for(self, player_id: str | None) -> bool:
        """Whether the player has a seat, is promised one in the next round, or hosts without."""
        is_to_play = bool(self.seat_of(player_id)) or self.is_waiting_for_next_round(player_id)
        return is_to_play or self.is_seatless_host(player_id)

    def is_seatless_host(self, player_id: str | None) -> bool:
        return player_id is not None and player_id == self.seatless_host

    def has_part(self, player_id: str | None) -> bool:
        """Whether the player has a seat in this very race, or hosts it without one."""
        return self.seat_of(player_id) is not None or self.is_seatless_host(player_id)

    def is_open_for(self, player_id: str) -> bool:
        """Whether the player still has a game to play here, or the race to host without one."""
        if seat := self.seat_of(player_id):
            return not self.status_of(seat).has_ended
        return self.is_seatless_host(player_id) and self.finished_at is None

    def is_barred(self, player_id: str | None) -> bool:
        return self.room is not None and player_id in self.room.barred

    def shown_people(self) -> Mapping[str, Person]:
        """Everyone in the race or its standings, by id. No two have a like name or emblem."""
        people = {seat.player_id: seat.person for seat in self.seats}
        for person in (*(tally.person for tally in self.round.earlier), *self.round.waiting):
            people.setdefault(person.id, person)
        return as_shown(people, self.room, with_generated=self.options.generated_names)

    def progress_of(self, seat: Seat) -> Progress:
        return self.progress.get(seat.game_id) or Progress(deal(self.deal))

    def percent_of(self, seat: Seat) -> int:
        """How far the seat's game has come, from 0 to 100 for a win."""
        progress = self.progress.get(seat.game_id)
        return percent_done(progress.board, self.deal, seat.rules.variant) if progress else 0

    def status_of(self, seat: Seat) -> GameStatus:
        progress = self.progress.get(seat.game_id)
        if progress and progress.status.has_ended:
            return progress.status
        if self.finished_at is not None:
            return GameStatus.TIMED_OUT
        if self.starts_at is None or self.now < self.starts_at + seat.delay_ms:
            return GameStatus.WAITING
        return GameStatus.PLAYING

    def time_of(self, seat: Seat) -> int | None:
        return self.progress[seat.game_id].at_ms if self.timed and self._has_won(seat) else None

    def _has_won(self, seat: Seat) -> bool:
        progress = self.progress.get(seat.game_id)
        return progress is not None and progress.status is GameStatus.WON

    def is_flagged(self, seat: Seat) -> bool:
        """Whether this seat's game is a win that was too quick for a human hand, or is voided."""
        progress = self.progress.get(seat.game_id)
        if progress is None or seat.is_bot or not self.timed:
            return seat.voided
        return seat.voided or is_suspect(progress)

    def places(self) -> dict[str, int]:
        """The places so far, by game. A winner's is known at once, as nobody can be faster."""
        placed = [s for s in self.seats if self.finished_at or self._has_won(s)]
        standings = {seat.game_id: self.standing_of(seat) for seat in placed}
        order = sorted(standings.values())
        return {game_id: 1 + bisect_left(order, each) for game_id, each in standings.items()}

    def standing_of(self, seat: Seat) -> tuple[int, int, int]:
        """A key to sort by, best first: winners by time, others by progress and cards home."""
        progress = self.progress.get(seat.game_id)
        if progress and progress.status is GameStatus.WON:
            return (0, progress.at_ms, 0)
        percent = self.percent_of(seat) if self.places_by_progress else 0
        return (1, -percent, -progress.board.home if progress else 0)

    def has_earned_sight(self, player_id: str | None) -> bool:
        """Whether the player has a win here that lifts this race's seal for them."""
        seat = self.seat_of(player_id)
        if seat is None or not (self.timed and self._has_won(seat)):
            return False
        is_the_daily = self.choice.day is not None and seat.rules.variant is Variant.FREECELL
        return is_the_daily or self.choice.seal is not None

    def is_here(self, player_id: str) -> bool:
        return self.here_until.get(player_id, 0) > self.now

    def last_seen(self, player_id: str) -> int:
        """The latest moment at which the player is known to have been in this race."""
        seat = self.seat_of(player_id)
        arrival = self.starts_at or (seat.joined_at if seat else self.created_at)
        moments = [arrival, self.here_until.get(player_id, 0)]
        if seat and self.starts_at and (progress := self.progress.get(seat.game_id)):
            moments.append(self.starts_at + progress.at_ms)
        return max(moments)

    def gone_since(self, seat: Seat) -> int | None:
        """When a person whom others are waiting for was last seen, if they count as gone."""
        gone_at = None if self.is_here(seat.player_id) else self._counts_as_gone_at(seat)
        return gone_at - GONE_AFTER_MS if gone_at and gone_at <= self.now else None

    @property
    def next_absence(self) -> int | None:
        """When the next player will count as gone, unless they are seen again."""
        moments = filter(None, map(self._counts_as_gone_at, self.seats))
        return min((moment for moment in moments if moment > self.now), default=None)

    def _counts_as_gone_at(self, seat: Seat) -> int | None:
        if (
            self.room is None
            or seat.is_server_bot
            or self.status_of(seat) is not GameStatus.PLAYING
        ):
            return None
        return self.last_seen(seat.player_id) + GONE_AFTER_MS

    # Changes. Those that concern a room are in hosting.py.

    def at(self, now: int) -> Self:
        return replace(self, now=now)

    def with_new_seat(self, seat: Seat) -> Self:
        self.require_lobby()
        if len(self.seats) >= MAX_SEATS:
            raise ProblemError(Problem.RACE_FULL)
        return replace(self, seats=(*self.seats, seat))

    def with_seat(self, old: Seat, new: Seat) -> Self:
        return replace(self, seats=tuple(new if each is old else each for each in self.seats))

    def new_seat_for(self, person: Person, game_id: str, pace: Pace | None = None) -> Seat:
        seat = Seat(person.id, person.name, game_id, self.options.rules, self.now, pace=pace)
        return seat.taken_by(person)

    def without_given_names(self) -> Self:
        """The race for strangers, since a host must not choose what the public calls someone."""
        return replace(self, room=self.room and replace(self.room, given_names=()))

    def start(self) -> Self:
        """Begin the countdown."""
        self.require_lobby()
        return replace(self, starts_at=self.now + self.options.countdown_s * 1000)

    def untime(self) -> Self:
        """Make the game untimed, unless it has ended and so has its time already."""
        is_open = any(not self.status_of(seat).has_ended for seat in self.seats)
        return replace(self, timed=False) if is_open else self

    def run_out_of_time(self) -> Self:
        return replace(self, time_called_at=self.now - LAST_CALL_MS)

    def assist(self, player_id: str) -> Self:
        """Mark the player's game as assisted. Help that arrives after its end changes nothing."""
        seat = self.seat_of(player_id)
        if seat is None or self.status_of(seat).has_ended:
            return self
        return self.with_seat(seat, replace(seat, assisted=True))

    # Conditions. Each raises ProblemError.

    def require_lobby(self) -> None:
        if self.status is not RaceStatus.LOBBY:
            raise ProblemError(Problem.RACE_STARTED)

    def require_ended(self, player_id: str) -> None:
        """The player's game must have ended, or for a host without a seat, the whole race."""
        if not self.has_part(player_id):
            raise ProblemError(Problem.NOT_SEATED)
        if self.is_open_for(player_id):
            raise ProblemError(Problem.STILL_PLAYING)
