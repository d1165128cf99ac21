"""Drawing the day's deal, and playing it. Each raises ProblemError."""

from datetime import date

from django.db import IntegrityError, transaction

from games.deals import choosing, days, pool
from games.freecell.rules import Rules
from games.freecell.winnable import winnable_for
from games.models import Daily, DailyAttempt
from games.problems import Problem, ProblemError
from games.race.calendar import to_datetime
from games.race.kinds import Kind
from games.race.state import RaceState
from games.rooms.creating import new_race
from games.rooms.queries import find_race
from games.store import clock, endings, race_store
from games.store.player_races import unfinished_races
from server.accounts.models import Player


def draw(day: date) -> Daily:
    """The day's deal, drawn on first use. The primary key makes simultaneous draws agree."""
    daily, _ = Daily.objects.get_or_create(day=day, defaults={"deal": lambda: pool.draw_daily(day)})
    return daily


def deal_of_past(day: date) -> int:
    """A past day's deal. If nobody opened that day, it is one to practise on that needs no row."""
    drawn = Daily.objects.filter(day=day).first()
    return drawn.deal if drawn else winnable_for(day.isoformat())


def attempt(player: Player) -> RaceState:
    """The player's one counted attempt today, started now if it has not been."""
    now = clock.now()
    daily = draw(days.day_of(to_datetime(now)))
    _forget_if_lost(player.pk, daily.day)
    if (code := _code_of_attempt(player.pk, daily.day)) is None:
        try:
            return _begin(player, daily, Kind.DAILY, now)
        except IntegrityError:
            # The same player has just pressed Start on another device.
            if (code := _code_of_attempt(player.pk, daily.day)) is None:
                raise
    return find_race(code)


def practise(player: Player) -> RaceState:
    """Another try at today's deal, or the one still open. It can keep a streak, but not rank."""
    now = clock.now()
    daily = draw(days.day_of(to_datetime(now)))
    if not has_attempted(player.pk, daily.day):
        raise ProblemError(Problem.ATTEMPT_FIRST)
    if counted := find_attempt(player.pk, daily.day):
        counted.require_ended(player.pk)
    with transaction.atomic():
        player.lock()  # A second press waits, and then finds the first one's game.
        for race in unfinished_races(player.pk, Kind.SOLO):
            if race.choice.day == daily.day and race.choice.typed_by is None:
                return race
        return _begin(player, daily, Kind.SOLO, now)


def find_attempt(player_id: str | None, day: date) -> RaceState | None:
    """The player's counted attempt on that day, unless there is none or Redis has lost it."""
    code = player_id and _code_of_attempt(player_id, day)
    try:
        return find_race(code) if code else None
    except ProblemError:
        return None


def has_attempted(player_id: str | None, day: date) -> bool:
    return player_id is not None and _code_of_attempt(player_id, day) is not None


def require_begun(day: date) -> None:
    if day > days.today():
        raise ProblemError(Problem.FUTURE_DAY)


def _forget_if_lost(player_id: str, day: date) -> None:
    """Strike out an attempt that Redis has lost, so that the player gets another."""
    code = _code_of_attempt(player_id, day)
    if code is None or find_attempt(player_id, day):
        return
    # Unless it has ended, and is still on its way to the archive.
    if endings.lag_ms() < race_store.KEEP_FINISHED_MS and not endings.count_set_aside():
        DailyAttempt.objects.filter(race=code).delete()


def _code_of_attempt(player_id: str, day: date) -> str | None:
    attempts = DailyAttempt.objects.filter(daily=day, player=player_id)
    return attempts.values_list("race", flat=True).first()


@transaction.atomic
def _begin(player: Player, daily: Daily, kind: Kind, now: int) -> RaceState:
    """Start a game on the daily. Redis is written first, so no attempt is without its race."""
    options = Kind.DAILY.options(Rules())
    choice = choosing.describe(daily.deal, options.rules, daily.day)
    race = new_race(player, kind, options, choice, now).start()
    if kind is Kind.DAILY:
        DailyAttempt.objects.create(daily=daily, player=player, race_id=race.code)
    race_store.create(race)
    return race
