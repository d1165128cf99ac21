"""Giving a bot a seat. Raises ProblemError."""

from itertools import count

from games.bots import lines
from games.problems import Problem, ProblemError
from games.race.seats import Pace
from games.race.state import RaceState
from games.rooms import actions
from server.accounts.ids import ID_LENGTH, derived_id, new_id
from server.accounts.models import Player
from server.accounts.names import BOT_LABEL

# Stored like any name, and so the same in every language. Short, so that the label stays in sight.
_NAMES = {Pace.SLOW: "Otto", Pace.STEADY: "Mina", Pace.FAST: "Ivo", Pace.EXPERT: "Zia"}


def add_bot(code: str, host: Player, pace: Pace, key: str | None = None) -> RaceState:
    """All races share the same few players, so their rows are bounded by the seats of one."""
    game_id = derived_id("bot", code.upper(), key) if key else new_id()

    def transition(race: RaceState) -> RaceState:
        race.require_host(host.pk)
        if any(seat.game_id == game_id for seat in race.seats):
            return race
        number = next(n for n in count(1) if not race.seat_of(_player_id(pace, n)))
        player_id, name = _player_id(pace, number), _name(pace, number)
        changed = race.seat_bot(player_id, name, game_id, pace)
        if not lines.can_be_found(race):
            raise ProblemError(Problem.SOLVER_AWAY)
        Player.objects.ensure_bot(player_id, name, pace)
        return changed

    return actions.change(code, transition)


def _player_id(pace: Pace, number: int) -> str:
    prefix = f"bot{pace}"
    return prefix + str(number).zfill(ID_LENGTH - len(prefix))


def _name(pace: Pace, number: int) -> str:
    name = _NAMES[pace] if number == 1 else f"{_NAMES[pace]} {number}"
    return f"{name} {BOT_LABEL}"
