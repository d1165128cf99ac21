"""What signing in does to the games of the device's guest."""

import pytest

from games.archive.writing import archive
from games.models import Game
from games.store import race_store
from leaderboard.models import RatingChange, Standing
from leaderboard.rebuilding import rebuild
from server.accounts import lifecycle
from tests.support.api import Caller
from tests.support.archive import ended_race, endings_of, finish, play_daily, race_of
from tests.support.engine import guests, lobby, play, run_worker, running_race

S = 1000


@pytest.fixture
def merge(storage, django_capture_on_commit_callbacks):
    def merge(guest, account):
        with django_capture_on_commit_callbacks(execute=True):
            lifecycle.merge(guest, account)

    return merge


def rows(path, field):
    results = Caller().get(f"/leaderboards/{path}").json()["results"]
    return [(row["player"]["name"], row[field]) for row in results]


@pytest.mark.parametrize("guest_began", ["09:00", "11:00"])
def test_of_two_dailies_the_earlier_counts(merge, guest_began):
    guest, account = guests("Guest", "Account")
    play_daily(guest, 90 * S, f"2026-05-05T{guest_began}")
    play_daily(account, 60 * S, "2026-05-05T10:00")
    merge(guest, account)
    earlier_ms = 90 * S if guest_began < "10:00" else 60 * S
    assert rows("daily/2026-05-05", "time_ms") == [("Account", earlier_ms)]
    assert list(Game.objects.filter(first_sight=True).values_list("time_ms")) == [(earlier_ms,)]


def test_the_account_gets_the_games_and_keeps_its_own_rating(merge):
    guest, account, rival = guests("Guest", "Account", "Rival")
    race_of((guest, 30 * S), (rival, None), rated=True, number=1)
    race_of((account, None), (rival, 50 * S), rated=True, number=2)
    ratings, ledger = rows("ratings/freecell", "rating"), list(RatingChange.objects.values())
    merge(guest, account)

    assert rows("deals/freecell/1", "time_ms") == [("Account", 30 * S)]
    assert rows("ratings/freecell", "rating") == [row for row in ratings if row[0] != "Guest"]
    assert list(RatingChange.objects.values()) == ledger
    assert not Standing.objects.filter(player=guest).exists()
    assert Caller().get(f"/players/{guest.pk}").json()["player"]["name"] == "Account"


def test_a_game_that_reaches_the_archive_after_the_merge_is_the_accounts(merge):
    guest, account = guests("Guest", "Account")
    late = ended_race((guest, 30 * S), (account, None), rated=True)
    finish(account, 90 * S, number=2)
    merge(guest, account)
    for ending in endings_of(late):
        archive(ending)
    assert account.games.count() == 3
    assert not RatingChange.objects.exists()


def test_a_live_game_goes_on_under_the_account(merge):
    guest, account = guests("Guest", "Account")
    running, waiting = running_race(guest), lobby(guest, account)
    play(running, guest, ["1a"])
    merge(guest, account)

    game_id = play(running, account, ["resign"])
    run_worker()
    assert Game.objects.get(pk=game_id).player == account
    race = race_store.load(waiting)
    assert ([seat.name for seat in race.seats], race.host) == (["Account"], account.pk)


def test_a_rating_comes_along_to_an_account_that_has_none_and_stays_through_a_rebuild(merge):
    guest, account, rival = guests("Guest", "Account", "Rival")
    race_of((guest, 30 * S), (rival, None), rated=True)
    (_, rating), rivals = rows("ratings/freecell", "rating")
    merge(guest, account)
    assert rows("ratings/freecell", "rating") == [("Account", rating), rivals]
    rebuild()
    assert rows("ratings/freecell", "rating") == [("Account", rating), rivals]
