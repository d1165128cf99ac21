"""The race that follows another: a rematch, or a series' next round. Each raises ProblemError."""

from contextlib import suppress
from dataclasses import replace

from django.db import transaction

from games import models
from games.deals.choosing import DealChoice
from games.freecell.board import CELL_COUNT
from games.problems import Problem, ProblemError
from games.race import hosting, series
from games.race.options import Options
from games.race.rounds import BREAK_MS, Person, Round
from games.race.seats import GameStatus, Handicap, Seat
from games.race.state import Kind, RaceState, RaceStatus
from games.rooms import actions
from games.rooms.queries import find_race
from games.store import clock, keys, race_store
from games.store.connections import client
from server.accounts.ids import new_id
from server.accounts.models import Player


def rematch(code: str, player: Player) -> RaceState:
    """After a round this is the next one, and after the last round a new series."""
    race = find_race(code)
    race.require_ended(player.pk)
    if player.pk in race.door.barred:
        raise ProblemError(Problem.BARRED)
    if race.is_series and race.status is not RaceStatus.FINISHED:
        raise ProblemError(Problem.ROUND_GOES_ON)
    person = actions.person_of(player)
    return actions.change(successor_of(race, person), lambda lobby: _bring(race, lobby, person))


def successor_of(race: RaceState, asker: Person | None = None) -> str:
    """Its code. The row's lock makes everyone who asks at once agree on one."""
    with transaction.atomic():
        row = models.Race.objects.select_for_update().get(pk=race.code)
        if row.next_id is None or not _still_exists(row.next_id):
            successor = actions.with_new_code(_lobby_after(race, asker))
            row.next_id = successor.code
            row.save(update_fields=["next"])
            race_store.create(successor)
    if race_store.change(race.code, lambda live: replace(live, next=row.next_id)) is None:
        # It has gone to the archive, but its results may still be on someone's screen.
        client().publish(keys.race(race.code), "changed")
    return row.next_id


def _lobby_after(race: RaceState, asker: Person | None) -> RaceState:
    """For a rematch people must ask for a seat. In a series they keep theirs, as bots always do."""
    options, now = race.options, clock.now()
    if race.kind is not Kind.FRIENDS:
        options = Options(replace(options.rules, cells=CELL_COUNT))
    is_next_round = series.goes_on(race)
    tallies = series.tallies_of(race) if race.is_series else ()
    regulars = [seat.person for seat in race.seats] + [tally.person for tally in tallies]
    door = replace(race.door, regulars=tuple({person.id: None for person in regulars}))
    lobby = RaceState(
        **DealChoice.drawn(options, race.fewest_cells)._asdict(),
        code="",
        kind=Kind.FRIENDS,
        options=options,
        host=race.host,
        created_at=now,
        now=now,
        door=replace(door, locked=False),
    )
    for person in _staying(race) if is_next_round else filter(None, [asker]):
        lobby = _bring(race, lobby, person)
    for seat in race.bots if lobby.people and not lobby.day else ():
        assert seat.pace, "every bot has one"
        lobby = lobby.seat_bot(seat.player_id, seat.name, new_id(), seat.pace)
        lobby = _with_handicap(lobby, seat.player_id, seat.handicap)
    if not is_next_round:
        return replace(lobby, door=door)
    return replace(
        lobby,
        door=door,
        host=race.host if lobby.seat_of(race.host) else lobby.host,
        round=Round(race.round.number + 1, race.series_code, tallies, now + BREAK_MS),
    )


def _staying(race: RaceState) -> list[Person]:
    """Whoever did not touch a card has most likely gone home, and can join again if not."""
    active = [seat.player_id for seat in race.people if _has_played(race, seat)]
    ids = [*active, *(person.id for person in race.round.waiting)]
    # Their rows know of new names, deletions and merges.
    rows = Player.objects.select_related("merged_into").in_bulk(ids)
    players = (rows[each].merged_into or rows[each] for each in ids if each not in race.door.barred)
    return [
        actions.person_of(player)
        for player in players
        if player.is_active and player.pk not in race.door.barred
    ]


def _has_played(race: RaceState, seat: Seat) -> bool:
    progress = race.progress_of(seat)
    return bool(progress.seq or progress.moves or progress.status is GameStatus.RESIGNED)


def _bring(race: RaceState, lobby: RaceState, person: Person) -> RaceState:
    if lobby.seat_of(person.id):
        return lobby
    lobby, seat = hosting.admit(lobby, person), race.seat_of(person.id)
    if seat and race.kind is Kind.FRIENDS:
        return _with_handicap(lobby, person.id, seat.handicap)
    return lobby


def _with_handicap(lobby: RaceState, player_id: str, handicap: Handicap) -> RaceState:
    """The new lobby's options may since have ruled it out."""
    if handicap != Handicap():
        with suppress(ProblemError):
            return actions.settle(hosting.set_handicap(lobby, player_id, handicap))
    return lobby


def _still_exists(code: str) -> bool:
    """False of a lobby that expired without ever starting."""
    was_played = models.Race.objects.filter(pk=code, started_at__isnull=False)
    return race_store.load(code) is not None or was_played.exists()
