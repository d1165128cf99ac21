"""A race's place in its series, and how places become points. Pure."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec import Struct, field
from msgspec.structs import replace

from games.race.seats import Person

# "First to" has no natural end if nobody wins.
LAST_ROUND = 50
BREAK_MS = 25_000


class Tally(Struct, frozen=True):
    """One player's points and wins in a series."""

    person: Person = field(name="person")
    # For each round so far. None for one that they missed.
    points: tuple[int | None, ...] = field(name="points", default=())
    wins: int = field(name="wins", default=0)

    @property
    def total(self) -> int:
        return sum(filter(None, self.points))


class Round(Struct, frozen=True):
    """Where a race stands in its series. A single race is a first round that nothing follows."""

    number: int = field(name="number", default=1)
    # The first round's code, which names the series. None in that round itself.
    first_code: str | None = field(name="first_code", default=None)
    earlier: tuple[Tally, ...] = field(name="earlier", default=())
    # In the lobby of a later round. None while the host holds the break.
    break_ends_at: int | None = field(name="break_ends_at", default=None)
    # Those who came during this round, and will be seated in the next.
    waiting: tuple[Person, ...] = field(name="waiting", default=())

    def with_person(self, was_id: str, person: Person) -> "Round":
        """Put `person` in the place of `was_id`. If both have points, their rows stay apart."""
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
    """Add a round's results. Last place earns a point, and each place above it one more."""
    by_id = {tally.person.id: replace(tally, points=_padded(tally, number)) for tally in tallies}
    for person, place, has_solved in placings:
        before = by_id.get(person.id, Tally(person))
        points = (*_padded(before, number)[:-1], len(placings) - place + 1)
        by_id[person.id] = Tally(person, points, before.wins + (has_solved and place == 1))
    return tuple(by_id.values())


def rank(tallies: Iterable[Tally], *, by_wins: bool) -> list[tuple[int, Tally]]:
    """Each tally with its rank, best first. The other measure breaks a tie, if it can."""

    def merit(tally: Tally) -> tuple[int, int]:
        return (tally.wins, tally.total) if by_wins else (tally.total, tally.wins)

    ordered = sorted(tallies, key=merit, reverse=True)
    merits = [merit(tally) for tally in ordered]
    return [(merits.index(merit(tally)) + 1, tally) for tally in ordered]


def _padded(tally: Tally, rounds: int) -> tuple[int | None, ...]:
    return tally.points + (None,) * (rounds - len(tally.points))
