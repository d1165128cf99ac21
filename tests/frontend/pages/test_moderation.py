"""Reports, the moderators' queue, and what each remedy does."""

import re
from datetime import timedelta
from unittest.mock import Mock

import pytest
from django.db import OperationalError
from django.db.models import F
from django.test import Client

from games.ghosts.actions import take_challenge
from games.models import Challenge, Game
from games.moderation.models import Decision, Report
from leaderboard import dailies, ledger, profiles, rebuilding
from leaderboard.deal_map import map_of
from leaderboard.leagues.models import SeasonRow
from leaderboard.leagues.updating import update_leagues
from leaderboard.models import Standing
from server.accounts import lifecycle
from server.accounts.models import Handover, Player
from tests.support import tournaments
from tests.support.accounts import browser_of, new_account, player_in, sign_in
from tests.support.api import Caller, refusal
from tests.support.archive import finish, play_daily, race_of, set_clock
from tests.support.clubs import club_of
from tests.support.engine import age, guests, play, run_worker, running_race
from tests.support.reference import LONG_DEAL, LONG_DEALS_LINE, solution

S = 1000
NOON = "2026-03-02T12:00"


@pytest.fixture
def moderator(storage):
    account = new_account("Mona")
    Player.objects.filter(pk=account.pk).update(is_moderator=True)
    return browser_of(account)


def decide(moderator, remedy, player, game="", **form):
    """Returns the message that the moderator then gets."""
    address = f"/moderation/players/{player.pk}/{remedy}?game={game}"
    return str(*moderator.post(address, form, follow=True).context["messages"])


def report(reporter, player, about="name", note=""):
    return reporter.post(f"/players/{player.pk}/report", {"about": about, "note": note})


def queue(moderator):
    cases = (case for case, _ in moderator.get("/moderation").context["cases"])
    return [(case.player, case.game and case.game.pk, case.report_count) for case in cases]


def names_on(board):
    rows = Caller().get(f"/leaderboards/{board}").json()["results"]
    return [row["player"]["name"] for row in rows]


def test_reports_of_one_thing_are_one_case_which_its_remedy_closes(moderator):
    rude, quick = guests("Rudeword", "Quick")
    game, first, second = finish(quick, 9 * S), Client(), Client()
    for reporter in first, first, second:
        report(reporter, rude, note="<b>Look</b>")
    report(first, quick, game)
    assert queue(moderator) == [(rude, None, 2), (quick, game, 1)]
    page = moderator.get("/moderation").text
    assert "&lt;b&gt;Look" in page
    assert f'href="/replay/{game}"' in page

    assert decide(moderator, "hide-name", rude, reason="Rude") == "The name is hidden."
    assert decide(moderator, "dismiss", quick, game) == "The reports are dismissed."
    assert queue(moderator) == []
    assert "Rudeword" not in first.get(f"/players/{rude.pk}").text
    assert names_on("deals/freecell/1") == ["Quick"]
    assert [*Decision.objects.values_list("remedy", "moderator__name", "player", "reason")] == [
        ("hide-name", "Mona", rude.pk, "Rude"),
        ("dismiss", "Mona", quick.pk, ""),
    ]


def test_a_bad_or_excessive_report_is_refused(storage, settings, client):
    ann, bo = guests("Ann", "Bo")
    for about in ("", finish(bo, 60 * S), finish(ann, None), "\0"):
        assert "Choose what to report." in report(client, ann, about).text
    assert "at most 500 characters" in report(client, ann, note="x" * 501).text
    assert not Report.objects.exists()
    settings.RATE_LIMITS = True
    statuses = [report(client, ann, note="x\r\n" * 250).status_code for _ in range(11)]
    assert statuses == [302] * 10 + [429]


def test_a_voided_daily_leaves_boards_streak_and_league_until_it_is_restored(
    moderator, monkeypatch
):
    set_clock(monkeypatch, "2026-03-02T13:00")
    cheat, ann = guests("Cheat", "Ann")
    club_of(cheat, ann)
    game, _ = play_daily(cheat, 9 * S, NOON), play_daily(ann, 90 * S, NOON)

    def leaders():
        update_leagues()
        boards = ("daily/2026-03-02", "daily/2026-03-02?all=true", "months/2026-03", "streaks")
        league = SeasonRow.objects.filter(rank=1).values_list("player__name", flat=True)
        return {names_on(board)[0] for board in boards} | {*league}

    assert leaders() == {"Cheat"}
    assert decide(moderator, "void", cheat, game) == "The win is voided."
    assert "has been done already" in decide(moderator, "void", cheat, game)
    assert (leaders(), dailies.days_won(cheat.pk)) == ({"Ann"}, set())
    assert "A moderator has voided this win" in browser_of(cheat).get("/daily").text
    rebuilding.rebuild()
    assert leaders() == {"Ann"}

    assert decide(moderator, "restore", cheat, game) == "The win is restored."
    assert leaders() == {"Cheat"}
    assert [*Decision.objects.values_list("remedy", flat=True)] == ["void", "restore"]


def test_a_race_that_redis_still_has_shows_the_decision(moderator):
    cheat, ann = guests("Cheat", "Ann")
    code = running_race(cheat, ann)
    age(code, 60 * S)
    game = play(code, cheat, solution())
    play(code, ann, ["resign"])
    run_worker()
    decide(moderator, "void", cheat, game)
    assert Caller().get(f"/games/{game}").json()["voided"] is True
    assert "voided" in Client().get(f"/r/{code}/results.csv").text
    assert Caller.of(ann).post(f"/races/{code}/rematch").status_code == 200


def test_ratings_become_what_they_would_have_been_without_the_voided_win(moderator):
    def season(*, with_cheat):
        cheat, ann, bo, cy = guests("Cheat", "Ann", "Bo", "Cy")
        race_of((ann, 60 * S), (cy, None), rated=True, number=1)
        cheated = [(cheat, 9 * S)] * with_cheat
        race = race_of(*cheated, (bo, 60 * S), (ann, 90 * S), rated=True, number=2)
        race_of((cy, 60 * S), (bo, 90 * S), rated=True, number=3)
        return cheat, race.seats[0].game_id, [ann, bo, cy]

    def ratings(players):
        rows = Standing.objects.filter(board="rating/freecell")
        return [rows.get(player=each).score for each in players]

    fair = ratings(season(with_cheat=False)[2])
    cheat, game, others = season(with_cheat=True)
    wronged = ratings(others)
    assert wronged[-1] != fair[-1], "even Cy, who never met the cheat"
    decide(moderator, "void", cheat, game)
    assert (ratings(others), ratings([cheat])) == (fair, [-1500])
    rebuilding.rebuild()
    assert ratings(others) == fair
    decide(moderator, "restore", cheat, game)
    assert ratings(others) == wronged


def test_a_sealed_win_can_be_voided_but_its_deal_stays_secret(moderator):
    cheat, ann = guests("Cheat", "Ann")
    cup = tournaments.tournament_on(ann)
    _, game = tournaments.play_deal(cup, cheat, LONG_DEALS_LINE, seconds=30)
    tournaments.play_deal(cup, ann, LONG_DEALS_LINE)
    run_worker()
    report(browser_of(ann), cheat, note="Too quick")
    browser_of(ann).post(f"/players/{cheat.pk}/report?game={game}", {"about": game})
    page = f"/moderation/players/{cheat.pk}"
    for path in ("/moderation", page, f"{page}/void?game={game}"):
        text = moderator.get(path).text
        assert "Tournament" in text
        assert str(LONG_DEAL) not in text
    assert moderator.get(f"/replay/{game}").status_code == 403

    decide(moderator, "void", cheat, game)
    rows = Caller().get(f"/tournaments/{cup.pk}/standings?all=true").json()["results"]
    assert [row["player"]["name"] for row in rows] == ["Ann"]
    assert "<small>voided</small>" in browser_of(cheat).get(cup.get_absolute_url()).text


def test_no_page_tells_a_moderator_or_a_reporter_todays_number(moderator, monkeypatch):
    set_clock(monkeypatch, "2026-03-02T13:00")
    (cheat,) = guests("Cheat")
    game = play_daily(cheat, 9 * S, NOON)
    report(Client(), cheat, game)
    page = f"/moderation/players/{cheat.pk}"
    for path in ("/moderation", page, f"{page}/void?game={game}", f"/players/{cheat.pk}/report"):
        text = moderator.get(path).text
        assert "The daily" in text
        assert str(Game.objects.get().deal) not in text


def test_a_suspended_account_is_signed_out_told_why_and_comes_back_whole(moderator):
    ann = new_account("Ann")
    finish(ann, 60 * S)
    browser, program = browser_of(ann), Caller.of(ann)
    assert decide(moderator, "suspend", ann) == "The player is suspended."
    assert (player_in(browser), program.get("/players/me").status_code) == (None, 401)
    assert names_on("deals/freecell/1") == []
    assert "suspended this account" in sign_in(Client()).text
    assert "suspended this account" not in sign_in(Client(), password="a guess").text
    assert ann in moderator.get("/moderation/players").context["page"]

    decide(moderator, "reinstate", ann)
    assert names_on("deals/freecell/1") == ["Ann"]
    assert program.get("/players/me").status_code == 200


def test_a_suspended_guest_is_told_why_and_one_who_left_by_choice_is_not(moderator):
    suspended, merged, erased = everyone = guests("Sue", "Max", "Eve")
    browsers = [*map(browser_of, everyone)]

    def are_told():
        return ["has suspended you" in browser.get("/").text for browser in browsers]

    decide(moderator, "suspend", suspended)
    lifecycle.merge(merged, new_account("Maxine"))
    lifecycle.erase(erased)
    assert are_told() == [True, False, False]
    decide(moderator, "reinstate", suspended)
    assert (are_told(), player_in(browsers[0])) == ([False] * 3, suspended.pk)


def test_a_player_hears_of_a_voided_win_until_it_is_restored(moderator):
    (guest,), account = guests("Gus"), new_account("Gustav")
    game = finish(guest, 60 * S)
    decide(moderator, "suspend", guest)
    decide(moderator, "void", guest, game)
    decide(moderator, "reinstate", guest)
    lifecycle.merge(guest, account)
    (line,) = browser_of(account).get("/inbox").context["lines"]
    assert line.text == "A moderator has voided your win in 1:00.0, so it no longer counts."
    assert line.address == f"/replay/{game}"
    decide(moderator, "restore", account, game)
    assert browser_of(account).get("/inbox").context["lines"] == []


def test_a_recovery_link_lets_one_browser_in_as_the_guest_within_a_day(moderator):
    (guest,), press = guests("Gus"), {"press": "a" * 32}
    for _ in range(2):
        assert decide(moderator, "recover", guest, **press) == "The recovery link is ready."
    assert Decision.objects.count() == 1
    link = re.search(r"/continue/[\w-]+", moderator.get(f"/moderation/players/{guest.pk}").text)[0]
    Handover.objects.update(expires_at=F("expires_at") - timedelta(hours=23))
    browser, other = Client(), Client()
    for each in browser, other:
        each.get(link)
        each.post(link)
    assert (player_in(browser), player_in(other)) == (guest.pk, None)


def test_a_moderator_cannot_take_an_account_stop_a_colleague_or_void_a_loss(moderator):
    ann, colleague, (deleted,) = new_account("Ann"), new_account("Bo"), guests("Cy")
    Player.objects.filter(pk=colleague.pk).update(is_moderator=True)
    lifecycle.erase(deleted)
    win = finish(ann, 60 * S)
    attempts = [("recover", ann), ("suspend", colleague), ("reinstate", deleted), ("void", ann)]
    for remedy, player, *game in (*attempts, ("restore", ann, win), ("suspend", ann, win)):
        assert "cannot be done now" in decide(moderator, remedy, player, *game)
    page = f"/moderation/players/{ann.pk}"
    for path in (f"{page}/void?game={finish(ann, None)}", f"{page}/void?game=%00", f"{page}/ban"):
        assert moderator.post(path).status_code == 404
    assert not Decision.objects.exists()
    assert not Handover.objects.exists()


def test_reports_follow_a_merge_and_go_with_a_deleted_player(moderator):
    (guest,), account = guests("Gus"), new_account("Ann")
    game = finish(guest, 9 * S)
    report(Client(), guest)
    report(Client(), guest, game)
    lifecycle.merge(guest, into=account)
    assert queue(moderator) == [(account, game, 1)]
    decide(moderator, "hide-name", account, reason="Ann is rude")
    lifecycle.erase(account)
    assert queue(moderator) == []
    assert "Ann" not in moderator.get("/moderation/log").text


def test_a_voided_win_leaves_the_profile_the_map_the_rivalry_and_its_challenge(moderator):
    cheat, ann = guests("Cheat", "Ann")
    game = race_of((cheat, 9 * S), (ann, 90 * S)).seats[0].game_id
    challenge = Challenge.objects.create(game_id=game)
    decide(moderator, "void", cheat, game)
    profile = profiles.profile_of(cheat, None)
    assert (profile.games, profile.wins, profile.win_streaks) == (1, 0, (0, 0))
    assert profile.records == profiles.profile_of(ann, None).records == []
    assert map_of(cheat.pk, "freecell", range(1, 9), None).won == set()
    assert Client().get(challenge.get_absolute_url()).status_code == 404
    for step in "challenge", "race":
        assert refusal(Caller.of(cheat).post(f"/games/{game}/{step}")) == (409, "not_a_win")
    assert "Challenge a friend" not in browser_of(cheat).get(f"/replay/{game}").text


@pytest.mark.parametrize("is_the_answer", [True, False])
def test_a_void_takes_away_the_news_of_a_beaten_challenge(moderator, is_the_answer):
    ann, bo = guests("Ann", "Bo")
    challenge = Challenge.objects.create(game_id=finish(ann, 200 * S))
    code = take_challenge(challenge, bo).code
    age(code, 100 * S)
    answer = play(code, bo, solution())
    run_worker()
    assert ann.notices.get().topic == "challenge_beaten"
    decide(moderator, "void", *((bo, answer) if is_the_answer else (ann, challenge.game_id)))
    assert not ann.notices.filter(topic="challenge_beaten").exists()
    if is_the_answer:
        results = Caller.of(ann).get(f"/challenges/{challenge.pk}").json()["results"]
        assert [(r["player"]["name"], r["voided"]) for r in results] == [
            ("Ann", False),
            ("Bo", True),
        ]


def test_an_admins_stale_form_undoes_no_decision(moderator):
    ann = new_account("Ann")
    admin = browser_of(Player.objects.create_superuser("root"))
    address = f"/admin/accounts/player/{ann.pk}/change/"
    shown = dict(re.findall(r'name="(initial-\w+)" value="(\w+)"', admin.get(address).text))
    decide(moderator, "suspend", ann)
    admin.post(address, shown | {"is_active": "on", "is_moderator": "on"})
    ann.refresh_from_db()
    assert (ann.is_active, ann.is_moderator) == (False, True)


def test_undoing_a_void_puts_back_the_flag_for_speed(moderator):
    (quick,) = guests("Quick")
    game = finish(quick, 3 * S)
    states = []
    for remedy in "void", "restore", "restore":
        decide(moderator, remedy, quick, game)
        states += Game.objects.values_list("voided", "flagged")
    assert states == [(True, True), (False, True), (False, False)]


def test_a_void_whose_ratings_fail_is_not_half_done(moderator, monkeypatch):
    cheat, ann = guests("Cheat", "Ann")
    game = race_of((cheat, 60 * S), (ann, 90 * S), rated=True).seats[0].game_id
    monkeypatch.setattr(ledger, "recompute", Mock(side_effect=OperationalError))
    address = f"/moderation/players/{cheat.pk}/void?game={game}"
    assert moderator.post(address).status_code == 503
    assert not Game.objects.filter(voided=True).exists()


def test_a_moderator_neither_sees_nor_dismisses_a_report_about_themselves(moderator):
    mona, other = Player.objects.get(name="Mona"), new_account("Otto")
    Player.objects.filter(pk=other.pk).update(is_moderator=True)
    report(Client(), mona)
    assert queue(moderator) == []
    assert "cannot be done now" in decide(moderator, "dismiss", mona)
    assert queue(browser_of(other)) == [(mona, None, 1)]
