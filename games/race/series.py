"""How a series stands, as of one of its races. Pure."""

from games.race import rounds
from games.race.rounds import LAST_ROUND, Placing, Tally
from games.race.state import RaceState, RaceStatus


def tallies_of(race: RaceState) -> tuple[Tally, ...]:
    """The points and wins so far, with the race's own once it has finished."""
    if race.status is not RaceStatus.FINISHED:
        return race.round.earlier
    places = race.places()
    placings = [
        Placing(seat.person, places[seat.game_id], race.time_of(seat) is not None)
        for seat in race.seats
    ]
    return rounds.add_round(race.round.earlier, race.round.number, placings)


def standings_of(race: RaceState) -> list[tuple[int, Tally]]:
    return rounds.rank(tallies_of(race), by_wins=race.options.first_to is not None)


def is_decided(race: RaceState) -> bool:
    """Whether the rounds that have finished are all that the options ask for."""
    options = race.options
    finished = race.round.number - (race.status is not RaceStatus.FINISHED)
    if options.first_to is None:
        return finished >= (options.rounds or 1)
    return finished >= LAST_ROUND or any(t.wins >= options.first_to for t in tallies_of(race))


def goes_on(race: RaceState) -> bool:
    return race.is_series and not is_decided(race)


def may_have_next(race: RaceState) -> bool:
    """Whether another round may yet follow this one."""
    return goes_on(race) and race.round.number < (race.options.rounds or LAST_ROUND)
