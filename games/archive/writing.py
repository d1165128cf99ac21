"""Endings become rows. Each may arrive twice, and a race's before its games'."""

from dataclasses import asdict
from typing import Any

from django.db import transaction

from games import models
from games.archive.formats import to_datetime, write_history
from games.live.endings import GameEnded, RaceEnded
from games.live.race import GameStatus, Race, Seat
from games.signals import game_archived


@transaction.atomic
def insert_race(race: Race) -> None:
    """Raises IntegrityError if the code is taken."""
    models.Race.objects.create(code=race.code, **_race_fields(race))


@transaction.atomic
def archive(ending: GameEnded | RaceEnded) -> None:
    race = ending.race
    # This locks the race's row, so two workers take turns with its endings.
    row, _ = models.Race.objects.update_or_create(code=race.code, defaults=_race_fields(race))
    if isinstance(ending, GameEnded):
        game = _game_row(race, ending.seat)
        if game.history is None:
            game.history = write_history(ending.history)
            game.save(update_fields=["history"])
            game_archived.send(models.Game, game=game)
        return
    for seat in race.seats:
        game = _game_row(race, seat)
        game.place = race.place_of(seat)
        game.save(update_fields=["place"])
    row.finished_at = to_datetime(race.now)
    row.save(update_fields=["finished_at"])


def _race_fields(race: Race) -> dict[str, Any]:
    return {
        **asdict(race.options.rules),
        "kind": race.kind,
        "deal": race.deal,
        "host_id": race.host,
        "typed_by_id": race.typed_by,
        "countdown_s": race.options.countdown_s,
        "time_limit_s": race.options.time_limit_s,
        "open_boards": race.options.open_boards,
        "created_at": to_datetime(race.created_at),
        "started_at": race.starts_at and to_datetime(race.starts_at),
    }


def _game_row(race: Race, seat: Seat) -> models.Game:
    if game := models.Game.objects.filter(pk=seat.game_id).first():
        return game
    assert race.starts_at is not None, "only a started race has endings"
    progress, status = race.progress_of(seat), race.status_of(seat)
    started_at = to_datetime(race.starts_at)
    ended_at = race.deadline if status is GameStatus.TIMED_OUT else race.starts_at + progress.at_ms

    # An earlier game may end, and so arrive, after a later one.
    same_deal = models.Game.objects.filter(player=seat.player_id, deal=race.deal)
    same_deal.filter(started_at__gt=started_at, first_sight=True).update(first_sight=False)
    is_first = not same_deal.filter(started_at__lt=started_at).exists()

    return models.Game.objects.create(
        **asdict(seat.rules),
        id=seat.game_id,
        race_id=race.code,
        player_id=seat.player_id,
        seat=race.seats.index(seat),
        deal=race.deal,
        delay_ms=seat.delay_ms,
        status=status,
        time_ms=race.time_of(seat),
        moves=progress.moves,
        undos=progress.undos,
        home=progress.board.home,
        first_sight=is_first and race.typed_by is None,
        started_at=started_at,
        ended_at=to_datetime(ended_at),
        board=progress.board.to_data(),
    )
