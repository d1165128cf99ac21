"""A race's place in its series, and how places become points. Pure."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

MAX_ROUNDS = 15
MAX_FIRST_TO = 8
# "First to" has no natural end if nobody wins.
LAST_ROUND = 50
BREAK_MS = 25_000


@dataclass(frozen=True, slots=True)
class Person:
    id: str
    name: str
    is_account: bool = False
    is_bot: bool = False


@dataclass(frozen=True, slots=True)
class Tally:
    person: Person
    # For each round so far. None for one that they missed.
    points: tuple[int | None, ...] = ()
    wins: int = 0

    @property
    def total(self) -> int:
        return sum(filter(None, self.points))


@dataclass(frozen=True, slots=True)
class Round:
    """Every race has one. It means something only if the race's options make it a series."""

    number: int = 1
    # The first round's code, which names the series. None in that round itself.
    first_code: str | None = None
    earlier: tuple[Tally, ...] = ()
    # In the lobby of a later round. None while the host holds the break.
    break_ends_at: int | None = None
    # Those who came during this round, and will be seated in the next.
    waiting: tuple[Person, ...] = ()

    def with_person(self, was_id: str, person: Person) -> "Round":
        """If both have points, the two rows stay apart."""
        if was_id != person.id and any(tally.person.id == person.id for tally in self.earlier):
            return self
        earlier = (replace(t, person=person) if t.person.id == was_id else t for t in self.earlier)
        return replace(self, earlier=tuple(earlier))


class Placing(NamedTuple):
    person: Person
    place: int
    has_solved: bool


def add_round(
    tallies: Iterable[Tally], number: int, placings: Sequence[Placing]
) -> tuple[Tally, ...]:
    """Last place earns a point, and each place above it one more. A win needs the deal solved."""
    by_id = {tally.person.id: replace(tally, points=_padded(tally, number)) for tally in tallies}
    for person, place, has_solved in placings:
        before = by_id.get(person.id, Tally(person))
        points = (*_padded(before, number)[:-1], len(placings) - place + 1)
        by_id[person.id] = Tally(person, points, before.wins + (has_solved and place == 1))
    return tuple(by_id.values())


def rank(tallies: Iterable[Tally], *, by_wins: bool) -> list[tuple[int, Tally]]:
    """Best first. The other measure breaks a tie, and those who are still level share a rank."""

    def merit(tally: Tally) -> tuple[int, int]:
        return (tally.wins, tally.total) if by_wins else (tally.total, tally.wins)

    ordered = sorted(tallies, key=merit, reverse=True)
    merits = [merit(tally) for tally in ordered]
    return [(merits.index(merit(tally)) + 1, tally) for tally in ordered]


def _padded(tally: Tally, rounds: int) -> tuple[int | None, ...]:
    return tally.points + (None,) * (rounds - len(tally.points))
