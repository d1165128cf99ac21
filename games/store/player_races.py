"""The live races of one player, who may have only so many open that reading them stays cheap."""

from games.problems import Problem, ProblemError
from games.race import hosting
from games.race.state import Kind, RaceState, RaceStatus
from games.store import race_store

MOST_OPEN_RACES = 100
# A merge of two players, or a series that seats someone by itself, can pass the limit.
_MOST_READ = 2 * MOST_OPEN_RACES


def live_races(player_id: str) -> list[RaceState]:
    """Those in which the player has a seat: the open ones, and the latest that have finished."""
    codes = race_store.open_codes_of_player(player_id, _MOST_READ)
    codes += race_store.finished_codes_of_player(player_id)
    return [
        race for race in race_store.load_many([*dict.fromkeys(codes)]) if race.seat_of(player_id)
    ]


def unfinished_races(player_id: str, *kinds: Kind) -> list[RaceState]:
    """Those in which the player still has a game to play, newest first."""
    races = [
        race
        for race in race_store.load_many(race_store.open_codes_of_player(player_id, _MOST_READ))
        if race.kind in kinds
        if (seat := race.seat_of(player_id)) and not race.status_of(seat).has_ended
    ]
    return sorted(races, key=lambda race: race.created_at, reverse=True)


def make_room_for_one_more(player_id: str) -> None:
    """At the limit, end the player's oldest game alone, or give up their oldest seat in a lobby.

    Raises ProblemError if all their races are being played with others.
    """
    codes = race_store.open_codes_of_player(player_id, _MOST_READ)
    if len(codes) < MOST_OPEN_RACES:
        return
    held = [
        race
        for race in race_store.load_many(codes)
        if race.seat_of(player_id) and race.status is not RaceStatus.FINISHED
    ]
    race_store.forget_open_codes(player_id, {*codes} - {race.code for race in held})
    excess = max(0, len(held) + 1 - MOST_OPEN_RACES)
    spare = sorted(filter(_can_be_given_up, held), key=lambda race: race.created_at)
    if len(spare) < excess:
        raise ProblemError(Problem.RATE_LIMITED)
    for race in spare[:excess]:
        race_store.change(race.code, lambda live: _given_up(live, player_id))
        race_store.load(race.code)


def _can_be_given_up(race: RaceState) -> bool:
    return race.status is RaceStatus.LOBBY or race.kind in (Kind.SOLO, Kind.GHOST)


def _given_up(race: RaceState, player_id: str) -> RaceState:
    if race.status is RaceStatus.LOBBY:
        return hosting.depart(race, player_id)
    return race.run_out_of_time() if race.kind is not Kind.FRIENDS else race
