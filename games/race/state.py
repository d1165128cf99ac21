"""A race as an immutable value. Times are milliseconds on Redis's clock, handed in."""

from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Self

from games.freecell.board import CELL_COUNT
from games.freecell.deals import FIRST_DEAL, LAST_DEAL, deal
from games.freecell.rules import Variant
from games.problems import Problem, ProblemError
from games.race.options import Door, Options
from games.race.rounds import Round
from games.race.seats import GameStatus, Handicap, Pace, Progress, Seat, is_suspect
from games.solver.difficulty import Difficulty

MAX_SEATS = 50
LOBBY_LIFETIME_MS = 24 * 60 * 60 * 1000
HOST_GRACE_MS = 2 * 60 * 1000
LAST_CALL_MS = 30_000


class Kind(StrEnum):
    FRIENDS = "friends"
    SOLO = "solo"
    DAILY = "daily"
    GHOST = "ghost"


class RaceStatus(StrEnum):
    LOBBY = "lobby"
    COUNTDOWN = "countdown"
    RACING = "racing"
    FINISHED = "finished"


@dataclass(frozen=True, slots=True, kw_only=True)
class RaceState:
    code: str
    kind: Kind
    options: Options
    deal: int
    # Whoever chose the number, and so could have studied it. None if the server drew it.
    typed_by: str | None
    # The day, as 2026-12-25, whose daily deal this was when it was chosen.
    day: str | None = None
    # What the solver had found of the deal when it was chosen, if anything.
    par: int | None = None
    deal_difficulty: Difficulty | None = None
    host: str
    created_at: int
    seats: tuple[Seat, ...] = ()
    starts_at: int | None = None
    finished_at: int | None = None
    # Redis lost it half-way. Not stored: the archive knows by the lack of an ending.
    is_cut_short: bool = False
    # The whole site was away for over 30 seconds while it ran. Kept beside the record.
    is_interrupted: bool = False
    # False of a solo game whose moves are checked, but whose time the server cannot vouch for.
    timed: bool = True
    next: str | None = None
    time_called_at: int | None = None
    door: Door = field(default_factory=Door)
    round: Round = field(default_factory=Round)
    # By game, for those that have had an action.
    progress: Mapping[str, Progress] = field(default_factory=dict)
    # By player: until when they count as connected to the lobby.
    here_until: Mapping[str, int] = field(default_factory=dict)
    # To whom that day's secret is open. Not stored: games.deals.sealed looks it up for viewers.
    day_is_over: bool = False
    day_winners: frozenset[str] = frozenset()
    # Every answer that depends on time is as of this moment.
    now: int

    # Questions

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
        return [seat for seat in self.seats if not seat.is_bot]

    @property
    def bots(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.is_bot]

    def seat_of(self, player_id: str | None) -> Seat | None:
        return next((seat for seat in self.seats if seat.player_id == player_id), None)

    def is_awaiting(self, player_id: str | None) -> bool:
        return any(person.id == player_id for person in self.round.waiting)

    def progress_of(self, seat: Seat) -> Progress:
        return self.progress.get(seat.game_id) or Progress(deal(self.deal))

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
        won = self.status_of(seat) is GameStatus.WON
        return self.progress[seat.game_id].at_ms if won and self.timed else None

    def is_flagged(self, seat: Seat) -> bool:
        """Whether this seat's game is a win that was too quick for a human hand."""
        progress = self.progress.get(seat.game_id)
        return progress is not None and self.timed and not seat.is_bot and is_suspect(progress)

    def places(self) -> dict[str, int]:
        """By game. A winner's is known at once, since nobody still playing can be faster."""
        placed = [s for s in self.seats if self.finished_at or self.status_of(s) is GameStatus.WON]
        order = sorted(map(self.standing_of, placed))
        return {seat.game_id: 1 + bisect_left(order, self.standing_of(seat)) for seat in placed}

    def standing_of(self, seat: Seat) -> tuple[int, int]:
        """Lower is better: winners by time, then the others by cards home."""
        progress = self.progress.get(seat.game_id)
        if progress and progress.status is GameStatus.WON:
            return (0, progress.at_ms)
        return (1, -progress.board.home if progress else 0)

    def has_won_the_day(self, player_id: str | None) -> bool:
        seat = self.seat_of(player_id)
        if self.day is None or seat is None or not self.timed:
            return False
        return seat.rules.variant is Variant.FREECELL and self.status_of(seat) is GameStatus.WON

    def is_here(self, player_id: str) -> bool:
        return self.here_until.get(player_id, 0) > self.now

    # Changes

    def at(self, now: int) -> Self:
        return replace(self, now=now)

    def join(self, player_id: str, name: str, game_id: str, is_account: bool = False) -> Self:
        if self.seat_of(player_id):
            return self
        self._require_free_seat()
        seat = Seat(player_id, name, game_id, self.options.rules, self.now, is_account=is_account)
        return replace(self, seats=(*self.seats, seat), host=self.host if self.seats else player_id)

    def seat_bot(self, player_id: str, name: str, game_id: str, pace: Pace) -> Self:
        self._require_free_seat()
        seat = Seat(player_id, name, game_id, self.options.rules, self.now, pace=pace)
        race = replace(self, seats=(*self.seats, seat))
        race.require_no_bots_on_daily()
        return race

    def leave(self, player_id: str) -> Self:
        if not self.seat_of(player_id):
            return self
        self.require_lobby()
        race = replace(self, seats=tuple(s for s in self.seats if s.player_id != player_id))
        if not race.people:
            return replace(race, seats=())
        if player_id != self.host:
            return race
        return replace(race, host=race._first_here() or race.people[0].player_id)

    def replace_absent_host(self) -> Self:
        """The grace is long because a phone drops its socket while its owner sends the link."""
        host = self.seat_of(self.host)
        if self.status is not RaceStatus.LOBBY or not host:
            return self
        last_here = max(host.joined_at, self.here_until.get(self.host, 0))
        successor = self._first_here()
        if successor and self.now - last_here >= HOST_GRACE_MS:
            return replace(self, host=successor)
        return self

    def configure(self, player_id: str, options: Options) -> Self:
        self.require_host(player_id)
        self.require_lobby()
        race = replace(self, options=options)
        for seat in self.seats:
            cells = CELL_COUNT if options.rules.variant is Variant.BAKERS else seat.rules.cells
            race = race.with_seat(seat, replace(seat, rules=replace(options.rules, cells=cells)))
        race.require_time_for_all()
        return race

    def start(self, player_id: str) -> Self:
        self.require_host(player_id)
        self.require_lobby()
        return replace(self, starts_at=self.now + self.options.countdown_s * 1000)

    def untime(self) -> Self:
        """A game that has ended keeps its time."""
        is_open = any(not self.status_of(seat).has_ended for seat in self.seats)
        return replace(self, timed=False) if is_open else self

    def run_out_of_time(self) -> Self:
        return replace(self, time_called_at=self.now - LAST_CALL_MS)

    def assist(self, player_id: str) -> Self:
        """Help that arrives after the game has ended changes nothing."""
        seat = self.seat_of(player_id)
        if seat is None or self.status_of(seat).has_ended:
            return self
        return self.with_seat(seat, replace(seat, assisted=True))

    def reseat(self, was_id: str, player_id: str, name: str, is_account: bool) -> Self:
        """For a player who has a new name, or a guest who has signed in as someone else."""
        seat = self.seat_of(was_id)
        if seat is None:
            return self
        if was_id != player_id and self.seat_of(player_id):
            return self.leave(was_id) if self.status is RaceStatus.LOBBY else self
        new = replace(seat, player_id=player_id, name=name, is_account=is_account)
        return replace(
            self.with_seat(seat, new),
            round=self.round.with_person(was_id, new.person),
            host=player_id if self.host == was_id else self.host,
            typed_by=player_id if self.typed_by == was_id else self.typed_by,
        )

    def require_well_formed(self) -> None:
        """Raises ValueError if a stored value is not of its kind, as after damage to a record."""
        numbers = [self.deal, self.created_at, self.deadline, self.round.number]
        numbers += [seat.delay_ms for seat in self.seats]
        texts = [self.code, self.host]
        texts += [text for seat in self.seats for text in (seat.player_id, seat.name, seat.game_id)]
        is_typed = {*map(type, numbers)} == {int} and {*map(type, texts)} == {str}
        if not (is_typed and FIRST_DEAL <= self.deal <= LAST_DEAL):
            raise ValueError("A field has a value that it cannot have.")

    def require_ended(self, player_id: str) -> None:
        seat = self.seat_of(player_id)
        if not seat:
            raise ProblemError(Problem.NOT_SEATED)
        if not self.status_of(seat).has_ended:
            raise ProblemError(Problem.STILL_PLAYING)

    def require_host(self, player_id: str) -> None:
        if player_id != self.host or not self.seat_of(player_id):
            raise ProblemError(Problem.NOT_HOST)

    def require_time_for_all(self) -> None:
        if any(seat.delay_ms >= self.options.time_limit_s * 1000 for seat in self.seats):
            raise ProblemError(Problem.DELAY_TOO_LONG)

    def require_no_bots_on_daily(self) -> None:
        """Even its silhouettes would spell out a bot's winning line."""
        if self.day and self.bots:
            raise ProblemError(Problem.NO_BOTS_ON_DAILY)

    def with_seat(self, old: Seat, new: Seat) -> Self:
        return replace(self, seats=tuple(new if each is old else each for each in self.seats))

    def require_lobby(self) -> None:
        if self.status is not RaceStatus.LOBBY:
            raise ProblemError(Problem.RACE_STARTED)

    def _require_free_seat(self) -> None:
        self.require_lobby()
        if len(self.seats) >= MAX_SEATS:
            raise ProblemError(Problem.RACE_FULL)

    def _first_here(self) -> str | None:
        return next((seat.player_id for seat in self.people if self.is_here(seat.player_id)), None)
