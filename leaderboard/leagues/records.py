"""A club's records, and one member's head-to-head against the others."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from django.db.models import Count, Exists, OuterRef, QuerySet

from games.clubs.models import Club
from games.clubs.queries import members_of
from games.models import Game
from games.race.calendar import ONE_DAY
from games.race.seats import GameStatus
from leaderboard import boards
from leaderboard.leagues.models import SeasonRow
from leaderboard.leagues.rules import Period
from leaderboard.models import Standing
from leaderboard.orders import FAIR_VIEW
from leaderboard.standings import FAIR
from server.accounts.models import Player

HOLDERS_SHOWN = 3
RIVALS_SHOWN = 6
HEAD_TO_HEAD_DAYS = 60
HEAD_TO_HEAD_RACES = 100

_GAMES = Game.objects.select_related("player").defer("board", "history")


class Holder(NamedTuple):
    player: Player
    total: int


class ClubRecords(NamedTuple):
    fastest_daily: Game | None
    shortest_daily: Game | None
    fastest_at_table: Game | None
    # Those with the most of each, best first.
    titles: list[Holder]
    table_wins: list[Holder]


class HeadToHead(NamedTuple):
    ahead: int
    behind: int


class Rivalry(NamedTuple):
    rival: Player
    dailies: HeadToHead
    races: HeadToHead


def records_of(club: Club) -> ClubRecords:
    months = club.seasons.filter(period=Period.MONTH)
    ids = {game_id for pair in months.values_list("fastest", "shortest") for game_id in pair}
    # A game that has been flagged since its month ended holds no record.
    dailies = [*_GAMES.filter(FAIR, pk__in=ids).order_by("ended_at")]
    at_table = _table_games(club).filter(status=GameStatus.WON, flagged=False)
    fair_at_table = at_table.filter(FAIR, first_sight=True).order_by("time_ms")
    has_rival = Game.objects.filter(race=OuterRef("race"), place__gt=1).by_people()
    titles = _count(SeasonRow.objects.filter(season__club=club, season__is_finished=True, rank=1))
    wins = _count(at_table.filter(Exists(has_rival), place=1))
    players = Player.objects.in_bulk([each for each, _ in (*titles, *wins)])
    return ClubRecords(
        min(dailies, key=lambda game: game.time_ms or 0, default=None),
        min(dailies, key=lambda game: game.moves, default=None),
        fair_at_table.first(),
        [Holder(players[each], total) for each, total in titles],
        [Holder(players[each], total) for each, total in wins],
    )


def rivalries_of(club: Club, player_id: str, today: date, first: str = "") -> list[Rivalry]:
    """The player's recent record against `first` and their neighbours in this month's league."""
    rivals = _choose_rivals(club, player_id, today, first)
    ids = [player_id, *(rival.pk for rival in rivals)]
    since = boards.keys_of_days(boards.Measure.DAILY, today - (HEAD_TO_HEAD_DAYS - 1) * ONE_DAY)
    wins = Standing.objects.filter(FAIR_VIEW, player__in=ids, board__range=since)
    dailies = _scores(wins.values_list("board", "player", "score"), player_id)
    own = _table_games(club).filter(player=player_id, handicapped=False, place__isnull=False)
    latest = own.order_by("-started_at").values("race")[:HEAD_TO_HEAD_RACES]
    games = Game.objects.filter(race__in=latest, player__in=ids, voided=False)
    races = _scores(games.values_list("race", "player", "place"), player_id)
    return [Rivalry(rival, dailies[rival.pk], races[rival.pk]) for rival in rivals]


def _table_games(club: Club) -> QuerySet[Game]:
    games = _GAMES.by_people().filter(race__room=club.room_id)
    return games if club.room_id else games.none()


def _count(rows: QuerySet[SeasonRow] | QuerySet[Game]) -> list[tuple[str, int]]:
    counts = rows.values_list("player").annotate(total=Count("pk")).order_by("-total", "player")
    return [*counts[:HOLDERS_SHOWN]]


def _choose_rivals(club: Club, player_id: str, today: date, first: str) -> list[Player]:
    month = SeasonRow.objects.filter(
        season__club=club, season__period=Period.MONTH, season__first_day=today.replace(day=1)
    )
    ranks = dict(month.values_list("player", "rank"))
    own_rank = ranks.pop(player_id, 0)
    nearest = sorted(ranks, key=lambda each: abs(ranks[each] - own_rank))[:RIVALS_SHOWN]
    others = members_of(club.pk).exclude(pk=player_id)
    # In a small club, and early in a month, those who have no points yet fill the list.
    found = {*others.filter(pk__in=[first, *nearest]), *others[:RIVALS_SHOWN]}
    order = [first, *nearest]
    return sorted(
        found,
        key=lambda each: (order.index(each.pk) if each.pk in order else len(order), each.name),
    )[:RIVALS_SHOWN]


def _scores(
    results: Iterable[tuple[str, str, int | None]], player_id: str
) -> dict[str, HeadToHead]:
    """Count, by rival, the contests in which the player's figure was the lower and the higher."""
    contests: dict[str, dict[str, int]] = defaultdict(dict)
    for contest, each, figure in results:
        contests[contest][each] = figure or 0
    ahead, behind = Counter[str](), Counter[str]()
    for figures in contests.values():
        for each, figure in figures.items() if player_id in figures else ():
            ahead[each] += figures[player_id] < figure
            behind[each] += figures[player_id] > figure
    return defaultdict(
        lambda: HeadToHead(0, 0), {each: HeadToHead(ahead[each], behind[each]) for each in ahead}
    )
