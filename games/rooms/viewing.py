"""Races and games as one viewer may see them. Each raises ProblemError."""

from collections.abc import Sequence, Set

from games import events
from games.archive import reading
from games.deals.sealed import past_seal, refusal_for
from games.freecell.deals import deal
from games.problems import Problem, ProblemError
from games.race.presentation import present_game, present_history, present_race
from games.race.seats import Seat
from games.race.shapes import GameData, RaceData, SnapshotData
from games.race.state import RaceState
from games.race.visibility import Sight, Viewer
from games.rooms.queries import FoundGame, find_race, game_in, has_been_in_room, race_of_game


def sight_of(race: RaceState, viewer_id: str | None) -> Sight:
    """What the viewer may see of the race. Sealed deals and ghost races are taken care of."""
    return viewers_of(race, {viewer_id})[viewer_id].sight_of(race)


def viewers_of(race: RaceState, ids: Set[str | None]) -> dict[str | None, Viewer]:
    """Look up what each of these viewers has earned. Most races need no query for that."""
    if not needs_looking_up(race, ids):
        return {each: Viewer(each) for each in ids}
    unsealed = past_seal(race, ids)
    seeing_source = _seeing_source(race, {each for each in ids if not race.seat_of(each)})
    return {each: Viewer(each, each in unsealed, each in seeing_source) for each in ids}


def needs_looking_up(race: RaceState, ids: Set[str | None]) -> bool:
    """Whether `viewers_of` has anything to look up, and so may use SQL."""
    has_spectators = not all(map(race.seat_of, ids))
    if race.choice.seal:
        return has_spectators or race.finished_at is not None
    return race.choice.day is not None or (race.kind.policy.borrows_deal and has_spectators)


def needs_admission(race: RaceState, viewer_id: str | None) -> bool:
    """Whether the viewer is an onlooker at a private room's race. Its results are open to all."""
    is_private = race.room is not None and race.room.is_private
    return is_private and race.finished_at is None and race.seat_of(viewer_id) is None


def require_onlooker(race: RaceState, viewer_id: str | None) -> None:
    """Refuse an onlooker whom a feature keeps out of the race's room."""
    if needs_admission(race, viewer_id):
        events.admission_asked.send(RaceState, room_code=race.room_code, player_id=viewer_id)


def find_game(game_id: str, viewer_id: str | None) -> FoundGame:
    """A game whose cards are open to the viewer."""
    race = race_of_game(game_id)
    seat = next((seat for seat in race.seats if seat.game_id == game_id), None)
    if seat is None:
        raise ProblemError(Problem.NO_SUCH_GAME)
    require_cards(race, [seat], viewer_id)
    return game_in(with_names_for(race, viewer_id), seat)


def with_names_for(race: RaceState, viewer_id: str | None) -> RaceState:
    """The race for someone who came without its code. Given names are for its room alone."""
    if race.room and race.room.given_names and not has_been_in_room(race, viewer_id):
        return race.without_given_names()
    return race


def require_cards(race: RaceState, seats: Sequence[Seat], viewer_id: str | None) -> None:
    """Refuse unless there are seats, and the cards of all of them are open to the viewer."""
    sight = sight_of(race, viewer_id)
    if not (seats and all(map(sight.cards_of, seats))):
        raise refusal_for(race) if sight.is_sealed else ProblemError(Problem.MOVES_HIDDEN)


def code_for(race: RaceState, viewer_id: str | None) -> str | None:
    """The race's code for someone who came by a game's id. None if it would let a stranger in."""
    return race.code if race.room is None or has_been_in_room(race, viewer_id) else None


def race_data(race: RaceState, viewer_id: str | None) -> RaceData:
    return present_race(race, sight_of(race, viewer_id))


def game_data(game: FoundGame, viewer_id: str | None) -> GameData:
    return present_game(*game, sight_of(game.race, viewer_id), code_for(game.race, viewer_id))


def snapshot_data(race: RaceState, viewer_id: str | None) -> SnapshotData:
    """As much of the socket's first message as a table needs, for a page to open with."""
    sight, seat = sight_of(race, viewer_id), race.seat_of(viewer_id)
    own = game_in(race, seat) if seat and sight.own_cards else None
    return SnapshotData(
        race=present_race(race, sight),
        you=viewer_id,
        layout=deal(race.deal).to_data() if own else None,
        history=present_history(own.history if own else ()),
    )


def _seeing_source(race: RaceState, ids: Set[str | None]) -> set[str | None]:
    """Those of the viewers who see all cards of the race that this one borrows its deal from."""
    code = reading.source_code(race.code) if ids and race.kind.policy.borrows_deal else None
    if code is None:
        return set()
    try:
        source = find_race(code)
    except ProblemError:
        return set(ids)  # A race that is lost cannot be spoiled.
    # The source may borrow its deal in turn. A chain can be of any length, so it is not followed.
    unsealed = past_seal(source, ids)
    viewers = (Viewer(each, each in unsealed, sees_source=True) for each in ids)
    return {viewer.id for viewer in viewers if viewer.sight_of(source).all_cards}
