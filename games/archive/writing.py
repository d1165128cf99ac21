"""Endings become rows. Each may arrive twice, and a race's before its games'."""

from dataclasses import asdict
from typing import Any

from django.db import transaction

from games import models
from games.archive.first_sight import revoke_where_seen_before
from games.archive.formats import to_datetime, write_history
from games.fair_play import is_suspect
from games.live.endings import GameEnded, RaceEnded
from games.live.race import Kind, Race
from games.live.seats import GameStatus, Seat
from games.signals import game_archived, race_archived
from server.accounts.models import Player


@transaction.atomic
def insert_race(race: Race) -> None:
    """Raises IntegrityError if the code is taken."""
    models.Race.objects.create(code=race.code, **_race_fields(race))


@transaction.atomic
def archive(ending: GameEnded | RaceEnded) -> None:
    race = ending.race
    owners = _lock_owners((ending.seat,) if isinstance(ending, GameEnded) else race.seats)
    # This locks the race's row, so two workers take turns with its endings.
    row, _ = models.Race.objects.update_or_create(code=race.code, defaults=_race_fields(race))
    if isinstance(ending, GameEnded):
        game = _game_row(race, ending.seat, owners)
        if game.history is None:
            game.history = write_history(ending.history)
            game.save(update_fields=["history"])
            game_archived.send(models.Game, game=game)
    elif row.finished_at is None:
        places = race.places()
        for seat in race.seats:
            game = _game_row(race, seat, owners)
            game.place = places[seat.game_id]
            game.save(update_fields=["place"])
        row.finished_at = to_datetime(race.now)
        row.save(update_fields=["finished_at"])
        race_archived.send(models.Race, race=row)


def _lock_owners(seats: tuple[Seat, ...]) -> dict[str, str]:
    """Whose game each seat's is by now: its guest may have signed in since it ended.

    The locks keep out a merge, and another worker with a game of the same player's.
    """
    players = Player.objects.select_for_update(no_key=True).order_by("pk")
    seated = players.filter(pk__in=[seat.player_id for seat in seats])
    owners = {player.pk: player.merged_into_id or player.pk for player in seated}
    if accounts := set(owners.values()) - set(owners):
        list(players.filter(pk__in=accounts))
    return owners


def _race_fields(race: Race) -> dict[str, Any]:
    return {
        **asdict(race.options.rules),
        "kind": race.kind,
        "deal": race.deal,
        "day": race.day,
        "host_id": race.host,
        "typed_by_id": race.typed_by,
        "countdown_s": race.options.countdown_s,
        "time_limit_s": race.options.time_limit_s,
        "open_boards": race.options.open_boards,
        "rated": race.options.rated,
        "difficulty": race.options.difficulty or "",
        "deal_difficulty": race.deal_difficulty or "",
        "par": race.par,
        "rounds": race.options.rounds,
        "first_to": race.options.first_to,
        "round_number": race.round.number,
        "first_round_id": race.round.first_code,
        "created_at": to_datetime(race.created_at),
        "started_at": race.starts_at and to_datetime(race.starts_at),
    }


def _game_row(race: Race, seat: Seat, owners: dict[str, str]) -> models.Game:
    if game := models.Game.objects.filter(pk=seat.game_id).first():
        return game
    assert race.starts_at is not None, "only a started race has endings"
    progress, status = race.progress_of(seat), race.status_of(seat)
    ended_at = race.deadline if status is GameStatus.TIMED_OUT else race.starts_at + progress.at_ms
    game = models.Game.objects.create(
        **asdict(seat.rules),
        id=seat.game_id,
        race_id=race.code,
        player_id=owners[seat.player_id],
        seat=race.seats.index(seat),
        deal=race.deal,
        day=race.day,
        delay_ms=seat.delay_ms,
        status=status,
        time_ms=race.time_of(seat),
        moves=progress.moves,
        undos=progress.undos,
        home=progress.board.home,
        first_sight=race.typed_by is None and race.kind is not Kind.GHOST,
        flagged=not seat.is_bot and is_suspect(progress),
        assisted=seat.assisted,
        handicapped=race.is_handicapped,
        difficulty_chosen=race.options.difficulty is not None,
        started_at=to_datetime(race.starts_at),
        ended_at=to_datetime(ended_at),
        board=progress.board.to_data(),
    )
    revoke_where_seen_before(models.Game.objects.filter(player=game.player_id, deal=race.deal))
    game.refresh_from_db(fields=["first_sight", "day"])
    return game
