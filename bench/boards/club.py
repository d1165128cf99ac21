"""A site whose players are all in one club, and have played its league for many days."""

from collections.abc import Iterator
from itertools import zip_longest
from unittest.mock import patch

from django.core.management import call_command
from msgspec import to_builtins

from bench.boards.figures import Sample
from bench.boards.loading import load
from bench.boards.population import HEAVY_PLAYER, TODAY, Plan, Population, Tables
from bench.boards.timing import late_on, time_work
from games.clubs.models import Club, Membership
from games.models import Daily, Race, Room
from games.race.calendar import ONE_DAY
from games.race.kinds import Kind
from games.race.room import RoomState
from games.store import clock
from leaderboard.leagues.models import StaleDay
from leaderboard.leagues.updating import update_leagues
from leaderboard.rebuilding import rebuild
from server.accounts.models import Player

SHARE_PLAYING = 0.85


class ClubPopulation(Population):
    """Most members play each daily, and the heavy player races three others every day."""

    def __init__(self, players: int, days: int) -> None:
        super().__init__(players)
        self.days = [TODAY - back * ONE_DAY for back in reversed(range(days))]

    def batches(self) -> Iterator[Tables]:
        players = range(len(self._ids))
        yield {
            Player: [*map(self._player, players)],
            Daily: [{"day": str(day), "deal": day.toordinal()} for day in self.days],
        }
        for number, day in enumerate(self.days, start=1):
            playing = [
                each for each in players if not each or self._random.random() < SHARE_PLAYING
            ]
            plans = [Plan(Kind.DAILY, [each], day.toordinal(), day=day) for each in playing]
            race = Plan(Kind.FRIENDS, [0, *self._random.sample(players[1:], 3)], number)
            yield self._play(day, [*plans, race])


def fill(members: int, days: int) -> dict[str, str]:
    """Make the site, and return the addresses to time by name. The first is the yardstick."""
    call_command("migrate", verbosity=0)
    call_command("collectstatic", interactive=False, verbosity=0)
    population = ClubPopulation(members, days)
    load(population)
    rebuild()
    club = Club.objects.create(name="The office", league_handicap=True, room=_table())
    Membership.objects.bulk_create(
        Membership(
            club=club, player=each, joined_on=population.days[0], is_owner=each.pk == HEAVY_PLAYER
        )
        for each in Player.objects.all()
    )
    StaleDay.objects.bulk_create(StaleDay(club=club, day=day) for day in population.days)
    with patch.object(clock, "now", lambda: late_on(TODAY)):
        update_leagues()
    page, board = club.get_absolute_url(), f"/leaderboards/daily/{TODAY}"
    return {
        "The daily's board": board,
        "The same, of the club": f"{board}?club={club.pk}",
        "The club's page": page,
        "League, week": f"{page}/league",
        "League, month": f"{page}/league?period=month",
        "Table": f"{page}/table",
        "Records": f"{page}/records",
        "Members": f"{page}/members",
    }


def time_league_update() -> Sample:
    StaleDay.objects.create(club=Club.objects.get(), day=TODAY)
    with patch.object(clock, "now", lambda: late_on(TODAY)):
        return time_work(update_leagues)


def _table() -> Room:
    """Put all the races between friends into one room, each as the rematch of the one before."""
    races = [*Race.objects.filter(kind=Kind.FRIENDS).order_by("created_at")]
    state = to_builtins(RoomState(code=races[0].code, host=HEAVY_PLAYER))
    room = Room.objects.create(code=races[0].code, state=state)
    for number, (race, following) in enumerate(zip_longest(races, races[1:]), start=1):
        race.room, race.number_in_room, race.next = room, number, following
    Race.objects.bulk_update(races, ["room", "number_in_room", "next"])
    return room
