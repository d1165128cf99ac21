"""Programs that have declared themselves."""

import pytest
from django.urls import reverse

from games.rooms import actions
from leaderboard import rebuilding
from leaderboard.leagues.models import SeasonRow
from leaderboard.leagues.updating import update_leagues
from leaderboard.models import RatingChange
from server.accounts.models import Player
from tests.support import tournaments
from tests.support.api import Caller, refusal
from tests.support.archive import play_daily, race_of, set_clock
from tests.support.clubs import club_of
from tests.support.engine import expire, guests, lobby, play, run_worker
from tests.support.reference import LONG_DEALS_LINE, solution

S = 1000


def test_a_program_declares_itself_for_good_and_is_marked_in_a_race(client):
    created = Caller().post("/players", {"name": "Deep Cell", "is_bot": True}).json()
    assert (created["name"], created["is_bot"]) == ("Deep Cell", True)
    bot = Caller(created["token"], Player.objects.get(pk=created["id"]))
    assert bot.patch("/players/me", {"name": "Ann", "is_bot": False}).json()["is_bot"] is True
    assert refusal(Caller().post("/players", {"is_bot": "maybe"})) == (400, "invalid")

    (host,) = guests("Hilda")
    code = lobby(host)
    bot.post(f"/races/{code}/join")
    actions.start(code, host)
    game = play(code, bot.player, solution())
    play(code, host, ["resign"])
    run_worker()
    live = bot.get(f"/races/{code}").json()["seats"][1]
    expire(code)
    for seat in live, bot.get(f"/races/{code}").json()["seats"][1]:
        assert (seat["player"]["name"], seat["player"]["is_bot"]) == ("Ann (bot)", True)
        assert (seat["place"], seat["flagged"], "pace" in seat) == (1, False, False)
    for path in (f"/players/{created['id']}", f"/replay/{game}", f"/r/{code}/results.csv"):
        assert "Ann (bot)" in client.get(path).text, path


@pytest.mark.parametrize("is_rebuilt", [False, True])
def test_bots_rank_only_among_themselves(monkeypatch, board, client, is_rebuilt):
    set_clock(monkeypatch, "2026-03-02T13:00")
    ann, bo = guests("Ann", "Bo")
    bot = Caller.guest("Deep Cell", is_bot=True).player
    club_of(ann, bot)
    race_of((bot, 2 * S), (ann, 60 * S), (bo, None), rated=True)
    play_daily(bot, S, "2026-03-02T12:00")
    play_daily(ann, 90 * S, "2026-03-02T12:00")
    if is_rebuilt:
        rebuilding.rebuild()

    for path in ("deals/freecell/1", "daily/2026-03-02", "months/2026-03", "streaks"):
        for query in ("", "?all=true", "?friends=true"):
            assert board(path + query, "rank", "name", caller=Caller.of(ann)) == [(1, "Ann")]
        assert board(f"{path}?bots=true", "rank", "name", "is_bot") == [(1, "Deep Cell", True)]
    assert {line.player for line in RatingChange.objects.all()} == {ann, bo}
    update_leagues()
    assert {row.player for row in SeasonRow.objects.all()} == {ann}
    assert "Deep Cell" not in client.get("/leaderboards").text
    assert "Deep Cell (bot)" in client.get("/leaderboards/deals/freecell/1?bots=true").text


def test_a_tournament_ranks_bots_apart_and_gives_them_no_trophy(client):
    (ann,), bot = guests("Ann"), Caller.guest("Deep Cell", is_bot=True)
    cup = tournaments.tournament_on(ann)
    tournaments.play_deal(cup, bot.player, LONG_DEALS_LINE, seconds=1)
    tournaments.play_deal(cup, ann, LONG_DEALS_LINE)
    tournaments.finish(cup)
    for query, name in ("", "Ann"), ("?all=true", "Ann"), ("?bots=true", "Deep Cell"):
        rows = bot.get(f"/tournaments/{cup.pk}/standings{query}").json()["results"]
        assert [(row["rank"], row["player"]["name"]) for row in rows] == [(1, name)]
        page = client.get(cup.get_absolute_url() + query)
        assert [row.player.name for row in page.context["page"].rows] == [name]
        assert name in client.get(reverse("tournament-file", args=[cup.pk]) + query).text
    assert "?bots=true" in client.get(cup.get_absolute_url()).text
    assert [entry.player for entry in cup.entries.exclude(trophy=None)] == [ann]
