"""The live races of one player, who may have only so many open that reading them stays cheap."""

from games.race.kinds import Kind
from games.race.state import RaceState
from games.store import race_store

MOST_OPEN_RACES = 100
# A merge of two players, or a series that seats someone by itself, can pass the limit.
MOST_READ = 2 * MOST_OPEN_RACES


def live_races(player_id: str) -> list[RaceState]:
    """The races in which the player has a part: the open ones, and the latest finished."""
    codes = race_store.open_codes_of_player(player_id, MOST_READ)
    codes += race_store.finished_codes_of_player(player_id)
    return [
        race for race in race_store.load_many([*dict.fromkeys(codes)]) if race.has_part(player_id)
    ]


def unfinished_races(player_id: str, *kinds: Kind) -> list[RaceState]:
    """The races in which the player still has a game to play or to host, newest first."""
    races = [
        race
        for race in race_store.load_many(race_store.open_codes_of_player(player_id, MOST_READ))
        if race.kind in kinds and race.is_open_for(player_id)
    ]
    return sorted(races, key=lambda race: race.created_at, reverse=True)
