"""Giving a bot a seat. Raises ProblemError."""

from functools import partial
from itertools import count

from games.bots import lines
from games.problems import Problem, ProblemError
from games.race import hosting, lobby
from games.race.seats import Pace, Person
from games.race.state import MAX_SEATS, RaceState
from games.rooms.changing import change_race
from games.rooms.queries import find_race
from server.accounts.emblems import Colour, Emblem
from server.accounts.ids import ID_LENGTH, derived_id, new_id
from server.accounts.likeness import BOT_LABEL
from server.accounts.models import Player

# Stored like any name, and so the same in every language. Short, so that the label stays in sight.
_NAMES = {Pace.SLOW: "Otto", Pace.STEADY: "Mina", Pace.FAST: "Ivo", Pace.EXPERT: "Zia"}


def add_bot(code: str, host: Player, pace: Pace, key: str | None = None) -> RaceState:
    """Seat one more bot. The same `key` again seats no second."""
    game_id = derived_id("bot", code.upper(), key) if key else new_id()
    # Another request may seat the same bot first. Each time that happens, one more seat is taken.
    for _ in range(MAX_SEATS):
        race = find_race(code)
        # All races share the same few bots, so their rows are bounded by the seats of one race.
        number = next(n for n in count(1) if not race.seat_of(_player_id(pace, n)))
        bot = _bot(pace, number)
        change = partial(_seat_unless_there, host.pk, bot, game_id, pace)
        if change(race) != race:
            if not lines.can_be_found(race):
                raise ProblemError(Problem.SOLVER_AWAY)
            Player.objects.ensure_bot(bot.id, bot.name, pace)
            race = change_race(race, change)
        if any(seat.game_id == game_id for seat in race.seats):
            return race
    raise ProblemError(Problem.RACE_FULL)


def _seat_unless_there(
    host_id: str, bot: Person, game_id: str, pace: Pace, race: RaceState
) -> RaceState:
    hosting.require_host(race, host_id)
    if any(seat.game_id == game_id or seat.player_id == bot.id for seat in race.seats):
        return race
    return lobby.seat_bot(race, bot, game_id, pace)


def _player_id(pace: Pace, number: int) -> str:
    prefix = f"bot{pace}"
    return prefix + str(number).zfill(ID_LENGTH - len(prefix))


def _bot(pace: Pace, number: int) -> Person:
    name = _NAMES[pace] if number == 1 else f"{_NAMES[pace]} {number}"
    return Person(
        _player_id(pace, number),
        f"{name} {BOT_LABEL}",
        is_bot=True,
        emblem=Emblem.ROBOT,
        colour=Colour.SILVER,
    )
