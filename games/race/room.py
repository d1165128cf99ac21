"""A room: the people behind a link, and what their host has ruled.

Each of a room's races carries a copy, so that a socket needs no SQL to know it. The newest race's
copy counts, and `games.models.Room` holds it for when Redis no longer has that race.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import count
from typing import Self

from msgspec import Struct, field
from msgspec.structs import replace

from games.problems import Problem, ProblemError
from games.race.seats import Handicap, Person, Seat
from server.accounts.emblems import EmblemAndColour, distinct_emblems
from server.accounts.likeness import MAX_NAME_LENGTH, look_key, with_bot_label

# Each is enough for a full race several times over. Past that, the oldest are forgotten.
MAX_BARRED = 200
MAX_MEMBERS = 200
MAX_GIVEN_NAMES = 200

_cached_look_key = lru_cache(maxsize=8192)(look_key)


class Member(Struct, frozen=True, omit_defaults=True):
    """Someone who has a place in the room's current race, or has had one in an earlier race."""

    id: str = field(name="id")
    handicap: Handicap = field(name="handicap", default=Handicap())
    has_raced: bool = field(name="has_raced", default=False)
    # If their name had a number after it in their last race: that number, and the start of the
    # name's look key. They keep the number for as long as they keep the name.
    name_number: tuple[int, str] | None = field(name="name_number", default=None)
    # If they were shown with another emblem or colour than their own in their last race: their own,
    # and the ones shown. They keep those too, until they choose anew.
    stand_in: tuple[EmblemAndColour, EmblemAndColour] | None = field(name="stand_in", default=None)
    # What they are called in the room's races that have `generated_names`. Empty for the host who
    # turned those on, and who keeps their own name. A later host keeps the generated one.
    generated_name: str | None = field(name="generated_name", default=None)


class RoomState(Struct, frozen=True, kw_only=True):
    # The code of its first race. None for a race that finished before there were rooms: its code
    # has been public, and so must not lead a stranger on to the races that followed it.
    code: str | None = field(name="code")
    host: str = field(name="host")
    # The host left with nobody to hand over to, so the next to take a seat takes their place.
    is_vacant: bool = field(name="is_vacant", default=False)
    # False of a quick match, where no stranger has powers over another.
    is_hosted: bool = field(name="is_hosted", default=True)
    # True of a club's table, where the holder of a code may not even watch without being admitted.
    is_private: bool = field(name="is_private", default=False)
    locked: bool = field(name="locked", default=False)
    barred: tuple[str, ...] = field(name="barred", default=())
    # The id of each player whom the host has renamed, and their name in this room.
    given_names: tuple[tuple[str, str], ...] = field(name="given_names", default=())
    # In the order that they came.
    members: tuple[Member, ...] = field(name="members", default=())

    @property
    def has_raced(self) -> bool:
        """Whether the current race follows an earlier one."""
        return any(member.has_raced for member in self.members)

    def member(self, player_id: str | None) -> Member | None:
        return next((member for member in self.members if member.id == player_id), None)

    def is_hosted_by(self, player_id: str | None) -> bool:
        return self.is_hosted and not self.is_vacant and player_id == self.host

    def require_open_to(self, player_id: str) -> None:
        """Raises ProblemError if the player is barred, or is a newcomer to a locked room."""
        if player_id in self.barred:
            raise ProblemError(Problem.BARRED)
        if self.locked and not self.member(player_id) and player_id != self.host:
            raise ProblemError(Problem.ROOM_LOCKED)

    def with_host(self, player_id: str) -> Self:
        return replace(self, host=player_id, is_vacant=False)

    def with_member(self, player_id: str) -> Self:
        if self.member(player_id):
            return self
        return replace(self, members=(*self.members, Member(player_id)))

    def without_newcomer(self, player_id: str) -> Self:
        """Forget a player who leaves, unless they have raced here."""
        members = tuple(each for each in self.members if each.id != player_id or each.has_raced)
        return replace(self, members=members)

    def with_handicap(self, player_id: str, handicap: Handicap) -> Self:
        members = (replace(m, handicap=handicap) if m.id == player_id else m for m in self.members)
        return replace(self, members=tuple(members))

    def without_stand_in(self, player_id: str) -> Self:
        members = (replace(m, stand_in=None) if m.id == player_id else m for m in self.members)
        return replace(self, members=tuple(members))

    def with_barred(self, player_id: str) -> Self:
        return replace(self, barred=tuple(dict.fromkeys((*self.barred, player_id)))[-MAX_BARRED:])

    def with_given_name(self, player_id: str, name: str) -> Self:
        others = self.without_given_name(player_id).given_names
        return replace(self, given_names=(*others, (player_id, name))[-MAX_GIVEN_NAMES:])

    def without_given_name(self, player_id: str) -> Self:
        others = (each for each in self.given_names if each[0] != player_id)
        return replace(self, given_names=tuple(others))

    def with_generated_names(self, spare: Iterable[str], except_for: str | None = None) -> Self:
        """Give each member who lacks one the next of these names that is not in use."""
        taken = {member.generated_name for member in self.members}
        free = (name for name in spare if name not in taken)
        members = (
            replace(each, generated_name="" if each.id == except_for else next(free))
            if each.generated_name is None
            else each
            for each in self.members
        )
        return replace(self, members=tuple(members))

    def names(self, *, with_generated: bool) -> dict[str, str]:
        """The names, by id, that this room shows in place of its players' own."""
        members = self.members if with_generated else ()
        generated = {each.id: each.generated_name for each in members if each.generated_name}
        return generated | dict(self.given_names)

    def with_rulings_of(self, other: "RoomState") -> Self:
        """Take over the host, the lock, the bars and the given names from another copy."""
        return replace(
            self,
            host=other.host,
            is_vacant=other.is_vacant,
            locked=other.locked,
            barred=other.barred,
            given_names=other.given_names,
        )

    def with_player_replaced(self, was_id: str, player_id: str) -> Self:
        """Give a guest's place in the room, or their bar, to the account that they have joined."""
        if was_id == player_id:
            return self
        members = (
            replace(member, id=player_id) if member.id == was_id else member
            for member in self.members
            if member.id != was_id or not self.member(player_id)
        )
        room = replace(self, members=tuple(members))
        room = room.with_barred(player_id) if was_id in self.barred else room
        if name := dict(self.given_names).get(was_id):
            room = room.with_given_name(player_id, name)
        room = replace(room, host=player_id) if self.host == was_id else room
        # A host may have barred a stray seat of their own.
        return replace(room, barred=tuple(each for each in room.barred if each != room.host))

    def after_race(self, seats: Sequence[Seat], *, with_generated: bool = False) -> Self:
        """The room once the people in these seats have raced in it."""
        people = {seat.player_id: seat.person for seat in seats}
        people = _renamed(people, self.names(with_generated=with_generated))
        names = {person.id: person.name for person in people.values()}
        numbers = _name_numbers(names, self.members)
        shown = distinct_people(people, self.members)
        members = {member.id: member for member in self.members}
        for seat in seats:
            number = numbers.get(seat.player_id)
            own, given = _pair_of(seat.person), _pair_of(shown[seat.player_id])
            members[seat.player_id] = replace(
                members.get(seat.player_id) or Member(seat.player_id),
                handicap=seat.handicap,
                has_raced=True,
                name_number=(number, _short_key(names[seat.player_id])) if number else None,
                stand_in=None if given == own else (own, given),
            )
        absent = [player_id for player_id in members if player_id not in names]
        for player_id in absent[: max(0, len(members) - MAX_MEMBERS)]:
            del members[player_id]
        return replace(self, members=tuple(members.values()))


def as_shown(
    people: Mapping[str, Person], room: RoomState | None, *, with_generated: bool = False
) -> dict[str, Person]:
    """The people by id, under the names and emblems that a race in this room shows."""
    if room is None:
        return _renamed(people, {})
    named = _renamed(people, room.names(with_generated=with_generated))
    return distinct_people(named, room.members)


def distinct_people(people: Mapping[str, Person], members: Sequence[Member]) -> dict[str, Person]:
    """The people by id, changed where one could be taken for an earlier member.

    A like name gets "(2)" and so on after it, and an emblem or colour that is taken is replaced.
    """
    numbers = _name_numbers({each.id: each.name for each in people.values()}, members)
    order = dict.fromkeys([*(m.id for m in members if m.id in people), *people])
    stand_ins = {(m.id, m.stand_in[0]): m.stand_in[1] for m in members if m.stand_in}
    own = ((each, _pair_of(people[each])) for each in order)
    emblems = distinct_emblems(tuple(stand_ins.get((each, pair), pair) for each, pair in own))
    shown = dict(people)
    for player_id, (emblem, colour) in zip(order, emblems, strict=True):
        name, number = people[player_id].name, numbers.get(player_id)
        name = _numbered(name, number) if number else name
        shown[player_id] = replace(people[player_id], name=name, emblem=emblem, colour=colour)
    return shown


def _renamed(people: Mapping[str, Person], names: Mapping[str, str]) -> dict[str, Person]:
    """Give the people these names, and bots their label. Such a name is no account's."""
    renamed = {}
    for player_id, person in people.items():
        if name := names.get(player_id):
            person = replace(person, name=name, is_account=False)
        if person.is_bot:
            person = replace(person, name=with_bot_label(person.name))
        renamed[player_id] = person
    return renamed


def _pair_of(person: Person) -> EmblemAndColour:
    return person.emblem, person.colour


def _name_numbers(names: Mapping[str, str], members: Sequence[Member]) -> dict[str, int]:
    """The number of each player whose name needs one."""
    taken = set(map(_cached_look_key, names.values()))
    earlier = {member.id: member.name_number for member in members if member.name_number}
    if len(taken) == len(names) and not earlier:
        return {}
    numbers, seen = {}, set()
    for player_id in dict.fromkeys([*(m.id for m in members if m.id in names), *names]):
        name = names[player_id]
        least, key_then = earlier.get(player_id, (2, ""))
        has_kept_name = key_then == _short_key(name)
        if has_kept_name or _cached_look_key(name) in seen:
            free = (
                number
                for number in count(least if has_kept_name else 2)
                if _cached_look_key(_numbered(name, number)) not in taken
            )
            numbers[player_id] = next(free)
            taken.add(_cached_look_key(_numbered(name, numbers[player_id])))
        else:
            seen.add(_cached_look_key(name))
    return numbers


def _short_key(name: str) -> str:
    return _cached_look_key(name)[:8]


def _numbered(name: str, number: int) -> str:
    suffix = f" ({number})"
    return name[: MAX_NAME_LENGTH - len(suffix)] + suffix
