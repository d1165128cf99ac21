from datetime import date, timedelta

import pytest

from games.daily import challenge
from games.deals import pool, pool_filling
from games.deals.proofs import find_proof
from games.freecell.deals import deal
from games.freecell.rules import Rules, Variant
from games.models import ProvenDeal
from games.race.options import Options
from games.rooms import actions
from games.solver.difficulty import BANDS, Difficulty, band_of
from games.solver.lines import wins
from tests.support.analysis import solver
from tests.support.api import Caller
from tests.support.engine import expire, play, run_worker
from tests.support.reference import solution

pytestmark = pytest.mark.usefixtures("storage")

# Beyond the fixed lists, so that a deal's number tells where it came from.
FIRST = 2_000_000


def stock_every_band(variant=Variant.FREECELL, each=1):
    for band in range(BANDS):
        for copy in range(each):
            pool.add(variant, band, FIRST + copy * BANDS + band)


def band_drawn(number):
    return (number - FIRST) % BANDS if number >= FIRST else None


@pytest.mark.parametrize("difficulty", Difficulty)
def test_each_deal_is_given_once_and_then_the_fixed_list_serves(difficulty):
    stock_every_band()

    *drawn, fallback = (band_drawn(pool.draw(Variant.FREECELL, difficulty)) for _ in range(8))

    assert (sorted(drawn), fallback) == (list(difficulty.bands), None)


def test_ordinary_draws_leave_some_for_those_who_choose():
    stock_every_band(each=2)

    *drawn, fallback = (band_drawn(pool.draw(Variant.FREECELL)) for _ in range(BANDS + 1))

    assert (sorted(drawn), fallback) == (list(range(BANDS)), None)
    assert band_drawn(pool.draw(Variant.FREECELL, Difficulty.HARD)) is not None
    assert band_drawn(pool.draw(Variant.BAKERS, Difficulty.HARD)) is None


def test_the_daily_rises_from_monday_to_sunday():
    stock_every_band(each=2)
    week = [date(2026, 12, 21) + timedelta(days) for days in range(7)]

    bands = [band_drawn(challenge.draw(day).deal) for day in week]

    assert [band // 3 for band in bands] == list(range(7))


def test_the_daily_keeps_its_deal_when_the_pool_is_drained():
    monday = date(2026, 12, 21)
    stock_every_band()
    pool.set_aside_for(monday)
    while band_drawn(pool.draw(Variant.FREECELL, Difficulty.EASY)) is not None:
        pass

    assert band_drawn(challenge.draw(monday).deal) in pool.bands_of(monday)


def test_filling_proves_deals_for_the_emptiest_variant_until_the_pool_is_full(settings):
    settings.POOL_DEALS_PER_BAND = 1
    stock_every_band(Variant.FREECELL, each=3)
    stock_every_band(Variant.RELAXED)

    assert pool_filling.add_deal(solver())

    row, rules = ProvenDeal.objects.get(), Rules(Variant.BAKERS, autoplay=False)
    assert wins(deal(row.deal), rules, find_proof(row.deal, rules).line)
    assert row.band == band_of(Variant.BAKERS, solver().effort(deal(row.deal), rules))
    assert pool.draw(Variant.BAKERS, Difficulty.of_band(row.band)) == row.deal
    stock_every_band(Variant.BAKERS)
    assert not pool_filling.add_deal(solver())


def test_a_race_shows_par_and_difficulty_from_its_start_and_for_good():
    ProvenDeal.objects.create(deal=1, variant="freecell", band=20, line=" ".join(solution()))
    pool.add(Variant.FREECELL, 20, 1)
    ann = Caller.guest("Ann")
    code = ann.post("/races", {"countdown_s": 0}).json()["code"]

    def measures(race):
        return race["difficulty"], race["deal_difficulty"], race["par"]

    assert measures(ann.patch(f"/races/{code}", {"difficulty": "hard"}).json()) == (
        "hard",
        None,
        None,
    )
    assert measures(ann.post(f"/races/{code}/start").json()) == ("hard", "hard", len(solution()))
    play(code, ann.player, ["resign"])
    run_worker()
    expire(code)
    assert measures(ann.get(f"/races/{code}").json()) == ("hard", "hard", len(solution()))


def test_par_follows_the_lobbys_rules():
    ProvenDeal.objects.create(deal=1, variant="freecell", band=0, line=" ".join(solution()))
    ann = Caller.guest("Ann").player
    race = actions.create_race(ann, Options(), 1)

    assert actions.configure(race.code, ann, autoplay=False).choice.par > race.choice.par
    assert actions.configure(race.code, ann, variant=Variant.BAKERS).choice.par is None
