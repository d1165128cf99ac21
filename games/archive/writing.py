"""Endings become rows. Each may arrive twice, and a race's before its games'."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import msgspec
from django.db import transaction
from django.db.models import Exists, Max, OuterRef, QuerySet
from msgspec.structs import replace

from games import models
from games.archive import reading
from games.archive.formats import write_history
from games.events import game_archived, race_archived
from games.race.calendar import to_datetime
from games.race.endings import GameEnded, RaceEnded
from games.race.kinds import Kind
from games.race.room import RoomState
from games.race.seats import GameStatus, Seat
from games.race.state import RaceState
from games.zones.history import calendar
from server.accounts.models import Player


@transaction.atomic
def insert_race(race: RaceState) -> None:
    """Reserve a code for the newest race of its room. Raises IntegrityError if it is taken."""
    models.Race.objects.create(code=race.code, **_race_fields(race), **_place_in_room(race))


@transaction.atomic
def add_to_room(race: RaceState) -> None:
    """Make a stored race that has no room the newest of the one that it names."""
    if (row := models.Race.objects.filter(pk=race.code, room=None)).exists():
        row.update(**_place_in_room(race))


def add_par(race: RaceState, par: int) -> None:
    """Store the par that was found for a finished race. It would help to identify a sealed deal."""
    if race.choice.par is None and not race.choice.began_sealed:
        models.Race.objects.filter(pk=race.code, par=None).exclude(finished_at=None).update(par=par)


def save_room(room: RoomState) -> None:
    models.Room.objects.filter(pk=room.code).update(state=msgspec.to_builtins(room))


@transaction.atomic
def archive(ending: GameEnded | RaceEnded) -> list[models.Game]:
    """Store an ending, and return any games that were stored earlier with another result.

    That happens when Redis has lost the end of a game, which then ended again. The first stands.
    """
    if isinstance(ending, GameEnded):
        games = [_archive_game(ending.race, ending.seat, write_history(ending.history))]
    else:
        games = _archive_race(ending.race)
    return [game for game in games if reading.differs(ending.race, game)]


def _archive_game(race: RaceState, seat: Seat, history: dict[str, Any]) -> models.Game:
    owner = _lock_owners([seat])[seat.player_id]
    row = _lock_and_update(race)
    try:
        game = models.Game.objects.get(pk=seat.game_id)
    except models.Game.DoesNotExist:
        game = _insert_game(race, row, seat, owner, history)
    else:
        if game.history is not None:
            return game
        game.history = history
        game.save(update_fields=["history"])
    game_archived.send(models.Game, game=game)
    return game


def _archive_race(race: RaceState) -> list[models.Game]:
    owners = _lock_owners(race.seats)
    row = _lock_and_update(race)
    stored = {game.pk: game for game in row.games.defer("history")}
    if row.finished_at is not None:
        return [*stored.values()]
    games = [
        stored.get(seat.game_id) or _insert_game(race, row, seat, owners[seat.player_id])
        for seat in race.seats
    ]
    places = replace(race, progress={game.pk: reading.progress_of(game) for game in games}).places()
    for game in games:
        game.place = places[game.pk]
        game.save(update_fields=["place"])
    row.finished_at, row.interrupted = to_datetime(race.now), race.is_interrupted
    row.save(update_fields=["finished_at", "interrupted"])
    race_archived.send(models.Race, race=row)
    return games


def _lock_owners(seats: Sequence[Seat]) -> dict[str, Player]:
    """Lock and return each seat's player, or the account that its guest has since joined.

    The locks keep out a merge, and another worker with a game of the same player's.
    """
    players = Player.objects.select_for_update(no_key=True).order_by("pk")
    seated = list(players.filter(pk__in=[seat.player_id for seat in seats]))
    locked = {player.pk: player for player in seated}
    if accounts := {player.merged_into_id or player.pk for player in seated} - locked.keys():
        locked |= {account.pk: account for account in players.filter(pk__in=accounts)}
    return {player.pk: locked[player.merged_into_id or player.pk] for player in seated}


def _lock_and_update(race: RaceState) -> models.Race:
    """Lock the race's row, so that workers take turns with it, and bring it up to date."""
    fields = _race_fields(race)
    rows = models.Race.objects.select_for_update()
    row, is_new = rows.get_or_create(code=race.code, defaults=fields)
    if is_new and race.room_code:
        add_to_room(race)  # The database has been restored from before the race.
    if row.superseded:
        fields["kind"] = Kind.SOLO  # The ending may be older than the merge.
    if changed := [name for name, value in fields.items() if getattr(row, name) != value]:
        for name in changed:
            setattr(row, name, fields[name])
        row.save(update_fields=changed)
    return row


def _place_in_room(race: RaceState) -> dict[str, Any]:
    """Store the race's room, and return the fields that make the race its newest."""
    if race.room_code is None:
        return {}
    state = {"state": msgspec.to_builtins(race.room)}
    room, _ = models.Room.objects.update_or_create(state, code=race.room_code)
    newest = room.races.aggregate(number=Max("number_in_room", default=0))["number"]
    return {"room": room, "number_in_room": newest + 1}


def _race_fields(race: RaceState) -> dict[str, Any]:
    seal = race.choice.seal
    return {
        **asdict(race.options.rules),
        "kind": race.kind,
        "deal": race.deal,
        "day": race.choice.day,
        "seal": seal.id if seal else "",
        "seal_ends_at": seal and to_datetime(seal.until),
        "host_id": race.host,
        "typed_by_id": race.choice.typed_by,
        "options": msgspec.to_builtins(race.options),
        "rated": race.options.rated,
        "unlisted": race.options.unlisted,
        "deal_difficulty": race.choice.difficulty or "",
        "par": race.choice.par,
        "round_number": race.round.number,
        "first_round_id": race.round.first_code,
        "created_at": to_datetime(race.created_at),
        "started_at": race.starts_at and to_datetime(race.starts_at),
    }


def _insert_game(
    race: RaceState,
    row: models.Race,
    seat: Seat,
    owner: Player,
    history: dict[str, Any] | None = None,
) -> models.Game:
    assert race.starts_at is not None, "only a started race has endings"
    progress, status = race.progress_of(seat), race.status_of(seat)
    ended_at = race.deadline if status is GameStatus.TIMED_OUT else race.starts_at + progress.at_ms
    day = race.choice.day
    # Whoever makes a tournament could look at its deals first, as another guest.
    could_know = race.choice.typed_by or race.choice.seal or race.kind.policy.borrows_deal
    is_unseen = not (could_know or row.superseded)
    # Once the day's games are public, a winning line can be copied from any of them.
    is_public = day and to_datetime(ended_at) >= calendar().unsealed_at(day)
    could_copy = is_public and status is GameStatus.WON
    is_after_its_day = day and row.created_at >= calendar().end_of(day)
    is_on_no_board = race.is_handicapped or race.options.unlisted
    game = models.Game.objects.create(
        **asdict(seat.rules),
        id=seat.game_id,
        race_id=race.code,
        player=owner,
        seat=race.seats.index(seat),
        deal=race.deal,
        day=day,
        delay_ms=seat.delay_ms,
        status=status,
        time_ms=race.time_of(seat),
        moves=progress.moves,
        undos=progress.undos,
        home=progress.board.home,
        progress=race.percent_of(seat) if race.places_by_progress else None,
        first_sight=is_unseen and not could_copy,
        flagged=race.is_flagged(seat),
        timed=race.timed,
        keeps_streak=race.timed and not is_on_no_board and not is_after_its_day,
        assisted=seat.assisted,
        handicapped=race.is_handicapped,
        unlisted=race.options.unlisted,
        has_rivals=race.kind.policy.has_room and not race.options.generated_names,
        difficulty_chosen=race.options.difficulty is not None,
        sealed_until=row.seal_ends_at,
        started_at=to_datetime(race.starts_at),
        ended_at=to_datetime(ended_at),
        board=progress.board.to_data(),
        history=history,
    )
    on_deal = models.Game.objects.filter(player=owner, deal=race.deal)
    if on_deal.exclude(pk=game.pk).exists():
        revoke_where_seen_before(on_deal)
        game.refresh_from_db(fields=["first_sight"])
    return game


def revoke_where_seen_before(games: QuerySet[models.Game]) -> None:
    """Take first sight from those of the games whose player has an earlier one on the deal.

    An earlier game may turn up late, because it ended later or was played as a guest.
    A daily attempt that a merge has set aside takes nothing from the one that counts.
    A sealed game neither takes nor loses it yet, since that would tell which deal it is.
    """
    earlier = (
        models.Game.objects.filter(models.UNSEALED)
        .filter(
            player=OuterRef("player"), deal=OuterRef("deal"), started_at__lt=OuterRef("started_at")
        )
        .exclude(race__superseded=True)
    )
    games.filter(models.UNSEALED, Exists(earlier), first_sight=True).update(first_sight=False)
