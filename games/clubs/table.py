"""A club's table: one room that is always there, and that only members can sit down in."""

from functools import partial, reduce
from typing import Any

from django.db import transaction
from django.dispatch import receiver
from msgspec.structs import replace

from games import events
from games.archive.reading import person_of
from games.clubs import actions as club_actions
from games.clubs.models import Club
from games.clubs.queries import find_membership, is_member
from games.problems import Problem, ProblemError
from games.race import hosting, lobby, series
from games.race.options import Options
from games.race.room import RoomState
from games.race.seats import Person
from games.race.state import RaceState, RaceStatus
from games.rooms import actions
from games.rooms.changing import change_race, change_room
from games.rooms.queries import current_race, find_race, follow_code
from games.rooms.rematches import open_next
from games.store import clock
from server.accounts.models import Player

# When nobody has been seen for this long, the sitting is over, and the next starts afresh.
SITTING_GAP_MS = 15 * 60 * 1000
# Those who have just finished a race are most likely still reading its results.
LINGER_MS = 2 * 60 * 1000


def race_at(club: Club) -> RaceState | None:
    """The table's current race. None if it has never had one that was played or is still open."""
    try:
        return current_race(follow_code(club.room_id), viewer_id=None) if club.room_id else None
    except ProblemError:
        return None


def people_at(race: RaceState | None) -> list[Person]:
    """Who is at the table now."""
    if race is None or (race.finished_at and clock.now() - race.finished_at > LINGER_MS):
        return []
    if race.status is RaceStatus.LOBBY:
        there = [seat for seat in race.people if race.is_here(seat.player_id)]
    else:
        there = [seat for seat in race.people if not race.gone_since(seat)]
    people = race.shown_people()
    return [people[seat.player_id] for seat in there]


def sit_down(club_id: str, player: Player) -> RaceState:
    """Take a place at the table, opening a lobby if there is none. Raises ProblemError."""
    with transaction.atomic():
        player.lock()
        # Two who come to an empty table at once must get the same lobby.
        club_actions.lock(club_id)
        club = find_membership(club_id, player.pk).club
        before = race_at(club)
        race = _open_table(club, player) if before is None else before
    if hosting.is_abandoned(race):
        change_race(race, _closed_if_abandoned)
        race = find_race(race.code)
    if before and _is_deserted(race):
        race = change_room(race, _cleared)
    if race.status is RaceStatus.FINISHED and not series.goes_on(race):
        actions.require_admission(race, player)
        race = open_next(race, person_of(player))
    if race.status is RaceStatus.LOBBY or race.is_series:
        race = actions.join(race.code, player)
    if not people_at(before):
        events.table_opened.send(Club, club=club, player=player)
    return race


@receiver(events.admission_asked)
def admit_only_members(room_code: str, player_id: str | None, **kwargs: Any) -> None:
    club = Club.objects.filter(room=room_code).first()
    if club and not is_member(club.pk, player_id):
        raise ProblemError(Problem.MEMBERS_ONLY)


@receiver(events.club_changed)
def unseat_former_members(club: Club, **kwargs: Any) -> None:
    """Free the seats of those who are no longer members, and end their part in the room."""
    if (race := race_at(club)) is None:
        return
    there = {race.host, *(each.player_id for each in race.people)}
    there |= {each.id for each in race.round.waiting}
    # A guest who is being merged still has their seat, which their account is about to take over.
    outsiders = Player.objects.filter(pk__in=there, merged_into=None).exclude(
        memberships__club=club
    )
    if former := {*outsiders.values_list("pk", flat=True)}:
        change_room(race, partial(_without, former))


def _without(player_ids: set[str], race: RaceState) -> RaceState:
    if race.status is RaceStatus.LOBBY:
        race = reduce(lobby.depart, player_ids, race)
    room = lobby.room_of(race)
    if race.status is not RaceStatus.LOBBY and race.is_series:
        room = reduce(RoomState.with_barred, player_ids, room)
    if room.host in player_ids:
        room = replace(room, is_vacant=True)
    return hosting.apply_rulings(race, room)


def _open_table(club: Club, player: Player) -> RaceState:
    race = change_room(actions.create_race(player, Options()), _made_private)
    club.room_id = race.room_code
    club.save(update_fields=["room"])
    return race


def _closed_if_abandoned(race: RaceState) -> RaceState:
    return race.run_out_of_time() if hosting.is_abandoned(race) else race


def _made_private(race: RaceState) -> RaceState:
    return replace(race, room=replace(lobby.room_of(race), is_private=True))


def _is_deserted(race: RaceState) -> bool:
    if race.status in (RaceStatus.COUNTDOWN, RaceStatus.RACING):
        return False
    seen = map(race.last_seen, race.participants)
    return clock.now() - max([race.finished_at or race.created_at, *seen]) > SITTING_GAP_MS


def _cleared(race: RaceState) -> RaceState:
    """Forget the last sitting's host, lock and bars, and free the seats that it left behind."""
    if race.status is RaceStatus.LOBBY:
        for player_id in race.participants:
            if race.now - race.last_seen(player_id) > SITTING_GAP_MS:
                race = lobby.depart(race, player_id)
        if race.people:
            return race  # Someone else has just sat down.
    room = replace(lobby.room_of(race), locked=False, barred=(), is_vacant=True)
    return replace(race, room=room)
