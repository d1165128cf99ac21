"""Results put straight into the archive, at any time on any clock. Needs the `storage` fixture."""

from datetime import date, datetime
from typing import NamedTuple

from msgspec.structs import replace

from games.archive.reading import person_of
from games.archive.writing import archive, insert_race
from games.freecell.deals import deal
from games.freecell.rules import Rules
from games.models import Daily, DailyAttempt
from games.race.calendar import to_milliseconds
from games.race.codes import new_code
from games.race.endings import GameEnded, RaceEnded
from games.race.kinds import Kind
from games.race.room import RoomState
from games.race.seats import GameStatus, Progress
from games.race.state import DealChoice, RaceState
from games.store import clock
from server.accounts.ids import new_id

DAILY_DEAL = 900_000


class Outcome(NamedTuple):
    """A win after `time_ms`, or with None a resignation."""

    player: object
    time_ms: int | None
    moves: int = 20


def at(moment):
    return to_milliseconds(datetime.fromisoformat(f"{moment}Z"))


def set_clock(monkeypatch, moment):
    monkeypatch.setattr(clock, "now", lambda: at(moment))


def ended_race(
    *outcomes, number=1, starts_at=1, typed=False, rated=False, unlisted=False, day=None, **rules
):
    host, rules = outcomes[0][0].pk, Rules(**rules)
    is_alone = len(outcomes) == 1
    race = RaceState(
        code=new_code(),
        kind=Kind.SOLO if is_alone else Kind.FRIENDS,
        options=Kind.DAILY.options(rules).adjusted(rated=rated, unlisted=unlisted),
        choice=DealChoice(number, host if typed else None, day and date.fromisoformat(day)),
        room=None if is_alone else RoomState(code=None, host=host),
        created_at=starts_at,
        now=starts_at,
    )
    progress = {}
    for player, time_ms, moves in (Outcome(*outcome) for outcome in outcomes):
        game_id = new_id()
        race = race.with_new_seat(
            replace(race.new_seat_for(person_of(player), game_id), rules=rules)
        )
        status = GameStatus.RESIGNED if time_ms is None else GameStatus.WON
        progress[game_id] = Progress(deal(number), status, moves=moves, at_ms=time_ms or 1000)
    finished_at = starts_at + max(each.at_ms for each in progress.values())
    return replace(race.start(), progress=progress, finished_at=finished_at, now=finished_at)


def endings_of(race):
    return [*(GameEnded(race, seat, []) for seat in race.seats), RaceEnded(race)]


def deliver(race):
    for ending in endings_of(race):
        archive(ending)
    return race


def race_of(*outcomes, **options):
    return deliver(ended_race(*outcomes, **options))


def finish(player, time_ms, moves=20, **options):
    """One game alone. Returns its id."""
    return race_of((player, time_ms, moves), **options).seats[0].game_id


def begin_daily(player, time_ms, moment, *, counted=True, moves=20):
    """A game on the daily of that moment, begun but not yet delivered."""
    day = moment[:10]
    daily, _ = Daily.objects.get_or_create(
        day=day, defaults={"deal": DAILY_DEAL + at(f"{day}T00:00") // 86_400_000}
    )
    race = ended_race((player, time_ms, moves), number=daily.deal, starts_at=at(moment), day=day)
    if counted:
        race = replace(race, kind=Kind.DAILY)
        insert_race(race)
        DailyAttempt.objects.create(daily=daily, player=player, race_id=race.code)
    return race


def play_daily(player, time_ms, moment, **options):
    return deliver(begin_daily(player, time_ms, moment, **options)).seats[0].game_id
