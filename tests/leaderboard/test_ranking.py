"""Ranks come from counts kept in bands, and must be those that counting every row gives."""

import pytest

from leaderboard import boards
from leaderboard.boards import Measure
from leaderboard.models import Band
from leaderboard.ranking import Ranking
from server.accounts.lifecycle import erase, merge
from tests.support.archive import finish
from tests.support.engine import guests

# Ties, and both sides of two edges of bands.
TIMES = [19_999, 20_000, 20_000, 20_001, 25_000, 25_000, 25_000, 29_999, 30_000, 90_000]


@pytest.fixture
def players():
    people = guests(*(f"Player {number}" for number in range(len(TIMES))))
    for player, time_ms in zip(people, TIMES, strict=True):
        finish(player, time_ms, moves=time_ms // 1000)
    return people


@pytest.mark.parametrize("measure", [Measure.TIME, Measure.MOVES])
@pytest.mark.parametrize("step", [None, 2], ids=["everyone", "friends"])
def test_a_rank_is_the_same_from_wherever_it_is_read(players, measure, step):
    scores = [ms if measure is Measure.TIME else ms // 1000 for ms in TIMES][::step]
    ids = [player.pk for player in players][::step]
    ranks = {who: 1 + scores.index(score) for who, score in zip(ids, scores, strict=True)}
    ranking = Ranking(boards.of_deal("freecell", 1, measure), among=step and ids)

    pages = [ranking.page(size=2)]
    while pages[-1].next:
        pages.append(ranking.page(pages[-1].next, size=2))
    rows = [row for page in pages for row in page.rows]

    assert len(rows) == len(ranks)
    assert {row.standing.player_id: row.rank for row in rows} == ranks
    for index, row in enumerate(rows):
        page = ranking.page(size=2, viewer_id=row.standing.player_id)
        assert page.around_you == rows[max(index - 2, 0) : index + 3]


def test_bands_follow_rows_that_improve_merge_and_go(players):
    finish(players[-1], 15_000)
    merge(players[1], into=players[0])
    erase(players[-2])

    ranking = Ranking(boards.of_deal("freecell", 1))
    assert [ranking.count_below(ms) for ms in (20_000, 30_000, 100_000)] == [2, 8, 8]
    assert not Band.objects.filter(size__lte=0).exists()


@pytest.mark.parametrize("root", ["", "/api/v1"])
def test_no_row_costs_a_query_of_its_own(players, client, django_assert_max_num_queries, root):
    with django_assert_max_num_queries(len(players) - 1):
        assert client.get(f"{root}/leaderboards/deals/freecell/1").status_code == 200
