"""Races, seats and histories as the API and the socket both spell them."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

from games.freecell.board import Board
from games.freecell.play import line_of
from games.freecell.winnable import is_known_lost
from games.race import series
from games.race.history import Entry
from games.race.rounds import Person
from games.race.seats import Seat
from games.race.state import RaceState, RaceStatus
from games.race.visibility import sight_of

Data: TypeAlias = dict[str, Any]


def present_race(race: RaceState, viewer_id: str | None) -> Data:
    sight, options = sight_of(race, viewer_id), race.options
    return {
        "code": race.code,
        "kind": race.kind,
        "status": race.status,
        "variant": options.rules.variant,
        "autoplay": options.rules.autoplay,
        "countdown_s": options.countdown_s,
        "time_limit_s": options.time_limit_s,
        "open_boards": options.open_boards,
        "rated": options.rated,
        "difficulty": options.difficulty,
        "rounds": options.rounds,
        "first_to": options.first_to,
        "locked": race.door.locked,
        "barred": viewer_id in race.door.barred,
        "handicapped": race.is_handicapped,
        "cut_short": race.is_cut_short,
        "interrupted": race.is_interrupted,
        "timed": race.timed,
        "day": race.day,
        "deal": race.deal if sight.deal_number else None,
        "deal_difficulty": race.deal_difficulty if race.is_revealed else None,
        "par": race.par if race.is_revealed else None,
        "deal_typed": race.typed_by is not None,
        "unwinnable": sight.deal_number and is_known_lost(options.rules.variant, race.deal),
        "host": race.host,
        "next": race.next,
        **_present_clock(race),
        "series": _present_series(race) if race.is_series else None,
        "seats": present_seats(race, race.seats, with_boards=sight.all_cards),
    }


def present_seats(race: RaceState, seats: Iterable[Seat], *, with_boards: bool) -> list[Data]:
    places = race.places()
    return [_present_seat(race, seat, places.get(seat.game_id), with_boards) for seat in seats]


def _present_seat(race: RaceState, seat: Seat, place: int | None, with_board: bool) -> Data:
    progress = race.progress_of(seat)
    board = progress.board
    data = {
        "player": _present_player(seat.person),
        "game": seat.game_id,
        "status": race.status_of(seat),
        "home": board.home,
        "moves": progress.moves,
        "undos": progress.undos,
        "time_ms": race.time_of(seat),
        "place": place,
        "cells": seat.rules.cells,
        "delay_ms": seat.delay_ms,
        "assisted": seat.assisted,
        "flagged": race.is_flagged(seat),
        "silhouette": present_silhouette(board),
    }
    if seat.is_bot:
        data["pace"] = seat.pace
    if race.status is RaceStatus.LOBBY:
        data["here"] = seat.is_bot or race.is_here(seat.player_id)
    if with_board:
        data["board"] = board.to_data()
    return data


def present_silhouette(board: Board) -> Data:
    heights = [len(column) for column in board.columns]
    return {"columns": heights, "cells": len(board.cells) - board.cells.count(None)}


def present_game(
    race: RaceState, seat: Seat, history: Sequence[Entry], viewer_id: str | None
) -> Data:
    progress, line = race.progress_of(seat), line_of(entry.action for entry in history)
    return {
        "id": seat.game_id,
        "race": race.code,
        "player": _present_player(seat.person),
        "variant": seat.rules.variant,
        "autoplay": seat.rules.autoplay,
        "cells": seat.rules.cells,
        "delay_ms": seat.delay_ms,
        "handicapped": race.is_handicapped,
        "deal": race.deal if sight_of(race, viewer_id).deal_number else None,
        "day": race.day,
        "status": race.status_of(seat),
        "time_ms": race.time_of(seat),
        "timed": race.timed,
        "home": progress.board.home,
        "moves": progress.moves,
        "undos": progress.undos,
        "assisted": seat.assisted,
        "flagged": race.is_flagged(seat),
        "line": [str(move) for move in line],
        "history": present_history(history),
    }


def present_history(history: Iterable[Entry], first_seq: int = 1) -> list[Data]:
    return [
        {"seq": seq, "at_ms": at_ms, "type": action.type}
        | ({"move": str(action.move)} if action.move else {})
        for seq, (at_ms, action) in enumerate(history, start=first_seq)
    ]


def _present_player(person: Person) -> Data:
    return {
        "id": person.id,
        "name": person.name,
        "is_account": person.is_account,
        "is_bot": person.is_bot,
    }


def _present_series(race: RaceState) -> Data:
    break_ends_at = race.round.break_ends_at if race.status is RaceStatus.LOBBY else None
    return {
        "code": race.series_code,
        "round": race.round.number,
        "is_over": series.is_decided(race),
        "break_ms": break_ends_at and max(0, break_ends_at - race.now),
        "waiting": [_present_player(person) for person in race.round.waiting],
        "standings": [
            {
                "rank": rank,
                "player": _present_player(tally.person),
                "points": tally.total,
                "wins": tally.wins,
                "rounds": tally.points,
            }
            for rank, tally in series.standings_of(race)
        ],
    }


def _present_clock(race: RaceState) -> Data:
    """Durations, never times of day: the receiver's own clock may be wrong."""
    if race.starts_at is None:
        return {"starts_in_ms": None, "elapsed_ms": None, "time_up_ms": None}
    elapsed = (race.finished_at or race.now) - race.starts_at
    return {
        "starts_in_ms": max(0, -elapsed),
        "elapsed_ms": max(0, elapsed),
        "time_up_ms": race.deadline - race.starts_at,
    }
