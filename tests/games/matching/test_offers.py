import pytest

from games.deals import days
from games.matching import offers, queue
from games.matching.matchmaking import lobby_for, match_waiting
from games.models import Daily, Game
from games.race.kinds import Kind
from games.race.seats import Pace
from games.store import keys
from games.store.connections import client
from games.store.player_races import unfinished_races
from leaderboard.level import NEWCOMER_MS, typical_ms
from leaderboard.scoring import FORM_GAMES
from tests.support.archive import finish, race_of
from tests.support.engine import lobby
from tests.support.matching import attend, codes_told, gather
from tests.support.refusals import refused


@pytest.fixture
def _solver(storage):
    client().set(keys.solver_alive(), 1)


@pytest.mark.usefixtures("_solver")
def test_the_bots_pace_is_the_nearest_to_the_players():
    paces = [offers.suggest_pace(seconds * 1000) for seconds in (20, 100, 240, 900)]
    assert paces == [Pace.EXPERT, Pace.FAST, Pace.STEADY, Pace.SLOW]


def test_a_players_level_is_their_form_or_else_follows_their_rating(players):
    ann, bo, cy = players
    race_of((ann, 60_000), (bo, 90_000), rated=True)
    for number in range(FORM_GAMES):
        finish(cy, 70_000, number=number + 2)
    assert typical_ms(ann.pk, "freecell") < NEWCOMER_MS < typical_ms(bo.pk, "freecell")
    assert typical_ms(cy.pk, "freecell") == 70_000


def test_a_new_server_without_a_solver_has_nothing_to_offer(players):
    ann = players[0]
    assert offers.suggest_pace(NEWCOMER_MS) is None
    assert offers.suggest_ghost(ann.pk, NEWCOMER_MS) is None
    with refused("solver_away"):
        offers.take_bot(ann, Pace.FAST)
    assert attend(ann).waiting == 1
    assert unfinished_races(ann.pk, Kind.FRIENDS) == []


def test_the_ghost_is_the_nearest_fair_win_on_a_deal_that_is_new_and_no_secret(players):
    ann, bo, _ = players
    finish(bo, 50_000, number=1)
    nearest = finish(bo, 130_000, number=2)
    perfect = {number: finish(bo, 100_000, number=number) for number in range(3, 8)}
    finish(ann, 100_000, number=3)
    lobby(ann, deal=4)
    Daily.objects.create(day=days.today(), deal=5)
    Game.objects.filter(pk=perfect[6]).update(flagged=True)
    Game.objects.filter(pk=perfect[7]).update(assisted=True)

    assert offers.suggest_ghost(ann.pk, 100_000).pk == nearest
    race = offers.take_ghost(ann, nearest)
    assert (race.kind, race.deal) == (Kind.GHOST, 2)


@pytest.mark.usefixtures("_solver")
def test_taking_a_bot_leaves_the_queue_in_every_tab_and_happens_once(players):
    ann, bo, _ = players
    gather(ann, bo)
    being_made = lobby_for([ann, bo])
    race = offers.take_bot(ann, Pace.FAST)

    assert race.starts_at
    assert (race.server_bots[0].pace, race.options.rated) == (Pace.FAST, False)
    assert not queue.form(being_made)
    assert offers.take_bot(ann, Pace.FAST) is None
    assert codes_told(ann, bo, tab="second") == [race.code, None]


@pytest.mark.usefixtures("_solver")
def test_a_match_that_comes_first_wins_over_the_offer(players):
    ann, bo, _ = players
    gather(ann, bo)
    match_waiting()
    assert offers.take_bot(ann, Pace.FAST) is None
    assert [race.code for race in unfinished_races(ann.pk, Kind.FRIENDS)] == codes_told(bo)
