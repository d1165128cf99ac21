"""Turns races and games into the shapes that are sent, leaving out what a viewer may not see."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec import UNSET
from msgspec.structs import asdict, astuple

from games.freecell.board import Board
from games.freecell.play import line_of
from games.freecell.winnable import is_known_lost
from games.race import hosting, series
from games.race.history import Entry
from games.race.seats import Person, Seat
from games.race.shapes import (
    ActionData,
    GameData,
    PlayerData,
    RaceData,
    SeatData,
    SeriesData,
    SeriesStandingData,
    SilhouetteData,
)
from games.race.state import RaceState, RaceStatus
from games.race.visibility import Detail, Sight


def present_race(race: RaceState, sight: Sight) -> RaceData:
    choice, room, starts_at = race.choice, race.room, race.starts_at
    # The clock is sent as durations, since the receiver's own may be wrong.
    elapsed_ms = None if starts_at is None else (race.finished_at or race.now) - starts_at
    return RaceData(
        **asdict(race.options),
        code=race.code,
        kind=race.kind,
        status=race.status,
        room=race.room_code,
        host=race.host,
        hosted=room is not None and room.is_hosted_by(room.host),
        may_start=starts_at is None and hosting.may_start(race, sight.viewer_id),
        locked=room is not None and room.locked,
        barred=race.is_barred(sight.viewer_id),
        handicapped=race.is_handicapped,
        cut_short=race.is_cut_short,
        interrupted=race.is_interrupted,
        timed=race.timed,
        places_by_progress=race.places_by_progress,
        day=choice.day,
        deal=race.deal if sight.deal_number else None,
        deal_difficulty=choice.difficulty if race.is_revealed else None,
        par=choice.par if race.is_revealed else None,
        deal_typed=choice.typed_by is not None,
        unwinnable=sight.deal_number and is_known_lost(race.options.variant, race.deal),
        next=race.next if sight.next_race else None,
        starts_in_ms=None if elapsed_ms is None else max(0, -elapsed_ms),
        elapsed_ms=None if elapsed_ms is None else max(0, elapsed_ms),
        time_up_ms=None if starts_at is None else race.deadline - starts_at,
        series=_present_series(race) if race.is_series else None,
        seats=present_seats(race, race.seats, sight.detail),
    )


def present_seats(
    race: RaceState,
    seats: Iterable[Seat],
    detail: Detail,
    people: Mapping[str, Person] | None = None,
) -> list[SeatData]:
    """`people` is the race's `shown_people`, for a caller who has them already."""
    places, people = race.places(), people or race.shown_people()
    is_lobby, has_outline = race.status is RaceStatus.LOBBY, detail is not Detail.PROGRESS
    presented = []
    for seat in seats:
        status, gone_since = race.status_of(seat), race.gone_since(seat)
        data = SeatData(
            player=present_player(people[seat.player_id]),
            game=seat.game_id,
            status=status,
            # Whoever asked often enough would otherwise see the effect of each move.
            progress=race.percent_of(seat) if has_outline or status.has_ended else 0,
            time_ms=race.time_of(seat),
            place=places.get(seat.game_id),
            cells=seat.rules.cells,
            delay_ms=seat.delay_ms,
            assisted=seat.assisted,
            flagged=race.is_flagged(seat),
            voided=seat.voided or UNSET,
            pace=seat.pace or UNSET,
            gone_at_ms=gone_since - (race.starts_at or 0) if gone_since else UNSET,
        )
        if is_lobby:
            _add_lobby_facts(data, race, seat)
        if has_outline:
            progress = race.progress_of(seat)
            data.home, data.moves, data.undos = progress.board.home, progress.moves, progress.undos
            data.silhouette = present_silhouette(progress.board)
            data.board = progress.board.to_data() if detail is Detail.BOARD else UNSET
        presented.append(data)
    return presented


def present_silhouette(board: Board) -> SilhouetteData:
    heights = list(map(len, board.columns))
    return SilhouetteData(heights, len(board.cells) - board.cells.count(None))


def present_game(
    race: RaceState, seat: Seat, history: Sequence[Entry], sight: Sight, code: str | None
) -> GameData:
    """The game in a seat whose cards are open to the viewer. `code` is None if it is not theirs."""
    progress, line = race.progress_of(seat), line_of(entry.action for entry in history)
    return GameData(
        id=seat.game_id,
        race=code,
        player=present_player(race.shown_people()[seat.player_id]),
        variant=seat.rules.variant,
        autoplay=seat.rules.autoplay,
        cells=seat.rules.cells,
        delay_ms=seat.delay_ms,
        handicapped=race.is_handicapped,
        deal=race.deal if sight.deal_number else None,
        day=race.choice.day,
        status=race.status_of(seat),
        time_ms=race.time_of(seat),
        timed=race.timed,
        home=progress.board.home,
        progress=race.percent_of(seat),
        moves=progress.moves,
        undos=progress.undos,
        assisted=seat.assisted,
        flagged=race.is_flagged(seat),
        voided=seat.voided,
        line=[str(move) for move in line],
        history=present_history(history),
    )


def present_history(history: Iterable[Entry], first_seq: int = 1) -> list[ActionData]:
    return [
        ActionData(seq, at_ms, action.type, str(action.move) if action.move else UNSET)
        for seq, (at_ms, action) in enumerate(history, start=first_seq)
    ]


def present_standings(race: RaceState) -> list[SeriesStandingData]:
    people = race.shown_people()
    return [
        SeriesStandingData(
            rank, present_player(people[tally.person.id]), tally.total, tally.wins, [*tally.points]
        )
        for rank, tally in series.standings_of(race)
    ]


def present_player(person: Person) -> PlayerData:
    return PlayerData(*astuple(person))


def _add_lobby_facts(data: SeatData, race: RaceState, seat: Seat) -> None:
    data.here = seat.is_server_bot or race.is_here(seat.player_id)
    if race.room:
        names = race.room.names(with_generated=race.options.generated_names)
        data.renamed = seat.player_id in names
    # A later round starts by itself, and whoever presses Start need not be asked.
    if race.options.ready_check and race.round.number == 1:
        data.ready = seat.is_ready or seat.is_server_bot or hosting.is_host(race, seat.player_id)


def _present_series(race: RaceState) -> SeriesData:
    people = race.shown_people()
    break_ends_at = race.round.break_ends_at if race.status is RaceStatus.LOBBY else None
    return SeriesData(
        code=race.series_code,
        round=race.round.number,
        is_over=series.is_decided(race),
        break_ms=break_ends_at and max(0, break_ends_at - race.now),
        waiting=[present_player(people[person.id]) for person in race.round.waiting],
        standings=present_standings(race),
    )
