"""The standings agree with a naive computation, whatever happens in whatever order."""

from dataclasses import dataclass
from itertools import count

import pytest
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from games import events
from games.archive.writing import archive
from games.clubs import actions as clubs
from games.freecell.deals import deal
from games.freecell.play import Action, Play
from games.freecell.rules import Rules
from games.models import Game
from games.race.endings import GameEnded, RaceEnded
from games.race.seats import GameStatus, Progress
from games.race.state import RaceState
from games.store import clock, race_store
from games.tournaments import attempts
from games.tournaments.models import TournamentEntry
from games.tournaments.queries import find_tournament
from games.tournaments.scoring import EntryScore
from games.tournaments.standings import Standings
from server.accounts import lifecycle
from server.accounts.models import Player
from tests.support.accounts import browser_of
from tests.support.effort import EFFORT
from tests.support.engine import guests, run_worker
from tests.support.reference import solution
from tests.support.tournaments import finish, play_deal, tournament_on

PLAYERS, DEALS = 5, 2
# How many moves of the solution are made, and in how many milliseconds. The first is flagged.
OUTCOMES = [(None, 1000), (None, 60_000), (None, 70_000), (0, 9000), (12, 9000), (30, 9000)]

_player, _index = st.integers(0, PLAYERS - 1), st.integers(0, 20)
_play = st.tuples(st.just("play"), _player, st.integers(1, DEALS), st.sampled_from(OUTCOMES))
_steps = st.one_of(
    # Three times, to make it the commonest step. Equal strategies would count as one.
    *(_play, _play.map(tuple), _play.map(list)),
    st.tuples(st.just("deliver"), _index, st.booleans()),
    st.tuples(st.just("merge"), _player, _player),
    st.tuples(st.sampled_from(["remove", "readmit", "erase"]), _player),
    st.tuples(st.just("clear_flag"), _index),
)
_scores = st.builds(
    EntryScore, st.integers(0, 20), st.integers(0, 144 * 10**6), st.integers(0, 2000)
)


@dataclass
class Played:
    owner: str
    position: int
    race: RaceState
    is_flagged: bool
    is_archived: bool = False


class World:
    """Does each step both to the real tournament and to a list that is easy to add up."""

    def __init__(self):
        (self.owner,) = guests("Owner")
        self.players, self.club = guests(*"ABCDE"), clubs.found(self.owner, "Kin")
        for player in self.players:
            clubs.join(self.club.invite, player)
        self.cup = tournament_on(self.owner, *[1] * DEALS, club=self.club.pk)
        self.played = []

    def is_member(self, player_id):
        return self.club.memberships.filter(player=player_id, player__is_active=True).exists()

    def play(self, who, position, outcome):
        player, (made, at_ms) = self.players[who], outcome
        if not self.is_member(player.pk):
            return
        race = attempts.attempt(find_tournament(self.cup.pk, player.pk), position, player)
        if any((each.owner, each.position) == (player.pk, position) for each in self.played):
            assert race.code in {each.race.code for each in self.played}
            return
        line = solution()[:made]
        board = Play(Rules(), deal(1)).apply_all(map(Action.parse, line)).board
        status = GameStatus.WON if made is None else GameStatus.RESIGNED
        progress = {race.seats[0].game_id: Progress(board, status, moves=len(line), at_ms=at_ms)}
        ended = replace(race, progress=progress, finished_at=race.now)
        self.played.append(Played(player.pk, position, ended, is_flagged=at_ms == 1000))

    def deliver(self, index, race_first):
        for each in self.played[index % max(1, len(self.played)) :][:1]:
            endings = [GameEnded(each.race, each.race.seats[0], []), RaceEnded(each.race)]
            for ending in endings[::-1] if race_first else endings:
                archive(ending)
            each.is_archived = True

    def merge(self, who, into):
        guest, account = self.players[who], self.players[into]
        if who != into and guest.is_active and account.is_active:
            lifecycle.merge(guest, account)
            for each in self.played:
                each.owner = account.pk if each.owner == guest.pk else each.owner

    def remove(self, who):
        if self.is_member(self.players[who].pk):
            clubs.remove(self.club.pk, self.owner, self.players[who].pk)

    def readmit(self, who):
        if self.players[who].is_active:
            clubs.readmit(self.club.pk, self.owner, self.players[who].pk)
            clubs.join(self.club.invite, self.players[who])

    def erase(self, who):
        lifecycle.erase(self.players[who])

    def clear_flag(self, index):
        flagged = [each for each in self.played if each.is_flagged and each.is_archived]
        for each in flagged[index % max(1, len(flagged)) :][:1]:
            each.is_flagged = False
            Game.objects.filter(race=each.race.code).update(flagged=False)
            events.games_changed.send(Game, player=Player.objects.get(pk=each.owner))

    def expected(self, with_flagged):
        firsts, keys = {}, {}
        for each in self.played:
            firsts.setdefault((each.owner, each.position), each)
        for each in firsts.values():
            if each.is_archived and self.is_member(each.owner) and with_flagged >= each.is_flagged:
                time_ms = each.race.time_of(each.race.seats[0])
                losses, total_ms, shortfall = keys.get(each.owner, (0, 0, 0))
                keys[each.owner] = (
                    losses - (time_ms is not None),
                    total_ms + (time_ms or 0),
                    shortfall - each.race.percent_of(each.race.seats[0]),
                )
        return sorted(
            (1 + sum(other < key for other in keys.values()), owner, -key[0], key[1], -key[2])
            for owner, key in keys.items()
        )

    def check(self):
        for with_flagged in False, True:
            standings = Standings(self.cup, with_flagged=with_flagged)
            page = standings.page(size=2)
            rows = [*page.rows]
            while page.next:
                page = standings.page(page.next, size=2)
                rows += page.rows
            assert rows == sorted(rows, key=lambda row: row.rank)
            found = sorted((row.rank, row.player.pk, *row[2:5]) for row in rows)
            assert found == self.expected(with_flagged)
        for at, row in enumerate(rows):
            around = standings.page(viewer_id=row.player.pk).around_you
            assert around == rows[max(0, at - 2) : at + 3]


@settings(max_examples=12 * EFFORT, suppress_health_check=[*HealthCheck])
@given(st.lists(_steps, min_size=20, max_size=35))
def test_standings_and_trophies_are_what_the_games_add_up_to(storage, monkeypatch, steps):
    # Each reading is later than the last, so that no two attempts begin together.
    monkeypatch.setattr(clock, "now", count(race_store.client().time()[0] * 1000).__next__)
    with transaction.atomic():
        world = World()
        for name, *arguments in steps:
            getattr(world, name)(*arguments)
        world.check()
        for index in range(len(world.played)):
            world.deliver(index, race_first=False)
        world.check()
        for each in world.played:
            race_store.discard(each.race.code)
        finish(world.cup)
        world.check()
        podium = {row[:2] for row in world.expected(False) if row[0] <= 3 and row[2]}
        trophies = world.cup.entries.filter(trophy__isnull=False).values_list("trophy", "player")
        assert {*trophies} == podium
        transaction.set_rollback(True)


@given(
    st.lists(
        st.builds(EntryScore, st.integers(0, 20), st.integers(0, 144 * 10**6), st.integers(0, 2000))
    )
)
def test_a_packed_score_sorts_as_its_figures_do(scores):
    in_order = sorted(scores, key=lambda each: (-each.wins, each.total_ms, -each.progress))
    assert [*map(EntryScore.unpack, sorted(map(EntryScore.pack, scores)))] == in_order


@pytest.mark.parametrize("entrants", [3, 300])
def test_its_pages_take_the_same_few_queries_however_many_have_entered(ann, entrants):
    cup = tournament_on(ann.player, 1, 2, 3)
    others = Player.objects.bulk_create(Player(name=f"P{index}") for index in range(entrants))
    scores = (EntryScore(2, index, 200).pack() for index in range(entrants))
    TournamentEntry.objects.bulk_create(
        TournamentEntry(tournament=cup, player=player, played=2, score=score, score_of_all=score)
        for player, score in zip(others, scores, strict=True)
    )
    play_deal(cup, ann.player, solution())
    page = cup.get_absolute_url()
    paths = [page, f"{page}/screen", f"{page}/deals/1", f"/api/v1{page}/standings", "/tournaments"]

    def queries(browser, path):
        with CaptureQueriesContext(connection) as made:
            assert browser.get(path).status_code == 200
        return len(made)

    run_worker()
    browser = browser_of(ann.player)
    browser.get("/tournaments")
    assert [queries(browser, path) for path in paths] == [14, 5, 8, 8, 9]
    finish(cup)
    assert [queries(Client(), path) for path in paths] == [7, 5, 3, 2, 5]
