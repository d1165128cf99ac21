"""A host who does not play, names that a room gives, and the ready check."""

import pytest

from games.ghosts.actions import race_game
from games.race.hosting import HOST_GRACE_MS
from games.rooms import actions
from games.store import race_store
from server.accounts import lifecycle
from server.accounts.names import is_reserved
from tests.support.accounts import browser_of, new_account
from tests.support.api import Caller, refusal
from tests.support.engine import age, expire, guests, lobby, play, run_worker, wait_in_lobby
from tests.support.reference import solution

pytestmark = pytest.mark.usefixtures("storage")


def names_in(race):
    return [seat["player"]["name"] for seat in race["seats"]]


def classroom(*pupils, **options):
    teacher = Caller.guest("Ms Berg")
    return teacher, lobby(teacher.player, *pupils, host_plays=False, **options)


def test_the_host_has_no_seat_and_the_race_ends_without_them():
    teacher, code = classroom()
    race = teacher.post(f"/races/{code}/join").json()
    assert (race["seats"], race["host"], race["may_start"]) == ([], teacher.player.pk, False)
    assert refusal(teacher.post(f"/races/{code}/start")) == (409, "nobody_seated")
    assert [each["code"] for each in teacher.get("/players/me/races").json()["races"]] == [code]

    (ann,) = guests("Ann")
    actions.join(code, ann)
    teacher.post(f"/races/{code}/start")
    assert refusal(teacher.post(f"/races/{code}/rematch")) == (409, "still_playing")
    play(code, ann, solution())
    race = teacher.get(f"/races/{code}").json()
    assert (race["status"], names_in(race)) == ("finished", ["Ann"])
    assert teacher.get("/players/me/races").json()["races"] == []


@pytest.mark.parametrize(("rated", "sees_cards"), [(False, True), (True, False)])
def test_only_that_host_sees_everyones_cards_and_not_in_a_rated_race(rated, sees_cards):
    ann, bo = Caller.guest("Ann"), Caller.guest("Bo")
    teacher, code = classroom(ann.player, bo.player, rated=rated, deal=None)
    actions.start(code, teacher.player)

    def boards_for(caller):
        return ["board" in seat for seat in caller.get(f"/races/{code}").json()["seats"]]

    assert boards_for(teacher) == [sees_cards] * 2
    assert boards_for(Caller()) == boards_for(ann) == [False] * 2


def test_the_option_gives_and_takes_the_hosts_seat_and_a_new_host_keeps_theirs():
    (ann,) = guests("Ann")
    teacher, code = classroom(ann)
    assert names_in(teacher.patch(f"/races/{code}", {"host_plays": True}).json()) == [
        "Ann",
        "Ms Berg",
    ]
    race = teacher.patch(f"/races/{code}", {"host_plays": False}).json()
    assert (names_in(race), race["host"]) == (["Ann"], teacher.player.pk)
    race = teacher.post(f"/races/{code}/host", {"player": ann.pk}).json()
    assert (names_in(race), race["host"], race["host_plays"]) == (["Ann"], ann.pk, True)


def test_no_pupil_takes_over_from_a_teacher_who_is_away_or_comes_late_to_the_rematch():
    ann = Caller.guest("Ann")
    teacher, first = classroom(ann.player)
    actions.start(first, teacher.player)
    play(first, ann.player, ["resign"])
    age(first, 2 * HOST_GRACE_MS)
    run_worker()
    expire(first)

    second = ann.post(f"/races/{first}/rematch").json()["code"]
    wait_in_lobby(second, 2 * HOST_GRACE_MS)
    assert actions.attend(second, "test", {ann.player.pk}, set()).host == teacher.player.pk
    assert refusal(ann.post(f"/races/{second}/start")) == (403, "not_host")
    race = teacher.post(f"/races/{first}/rematch").json()
    assert (race["code"], names_in(race), race["may_start"]) == (second, ["Ann"], True)


def test_a_series_goes_on_under_its_host():
    (ann,) = guests("Ann")
    teacher, code = classroom(ann, rounds=2)
    actions.start(code, teacher.player)
    play(code, ann, solution())
    run_worker()
    race = teacher.get(f"/races/{code}/latest").json()
    assert (race["series"]["round"], race["host"]) == (2, teacher.player.pk)
    assert (names_in(race), race["may_start"]) == (["Ann"], True)


def test_generated_names_differ_and_last_and_no_page_of_the_race_has_a_pupils_own():
    pupils = [new_account("Rudeword"), *guests(*["Rudeword too"] * 29)]
    teacher, code = classroom(*pupils, generated_names=True)
    names = names_in(teacher.get(f"/races/{code}").json())
    assert len({*names}) == 30
    assert all(map(is_reserved, names))

    actions.start(code, teacher.player)
    games = [play(code, pupil, [solution()[0], "resign"]) for pupil in pupils]
    run_worker()
    expire(code)
    browser = browser_of(teacher.player)
    race_pages = [f"/r/{code}{end}" for end in ("?results", "/screen", "/results.csv", "/replay")]
    for path in (*race_pages, f"/replay/{games[0]}", f"/replay/{games[0]}/notation", "/replays"):
        page = browser.get(path).text
        assert names[0] in page, path
        assert "Rudeword" not in page, path
    assert names_in(Caller.of(pupils[1]).post(f"/races/{code}/rematch").json()) == [names[1]]


def test_a_given_name_outlasts_leaving_renaming_signing_in_and_a_rematch(committing):
    (pupil,) = guests("Rudeword")
    teacher, code = classroom(pupil)
    teacher.post(f"/races/{code}/rename", {"player": pupil.pk, "name": "  Ola "})
    actions.leave(code, pupil)
    actions.join(code, pupil)
    pupil.rename("Ruder word")
    assert names_in(teacher.get(f"/races/{code}").json()) == ["Ola"]

    account = new_account("Rudest word")
    lifecycle.merge(pupil, into=account)
    actions.start(code, teacher.player)
    play(code, account, ["resign"])
    (seat,) = Caller.of(account).post(f"/races/{code}/rematch").json()["seats"]
    assert (seat["player"]["name"], seat["player"]["is_account"]) == ("Ola", False)
    assert seat["renamed"]
    account.refresh_from_db()
    assert account.name == "Rudest word"


def test_a_host_cannot_choose_what_strangers_call_a_player():
    host, (ann,) = Caller.guest("Hilda"), guests("Ann")
    code = actions.start(lobby(host.player, ann), host.player).code
    game = play(code, ann, solution())
    play(code, host.player, ["resign"])
    run_worker()
    host.post(f"/races/{code}/rename", {"player": ann.pk, "name": "Rudeword"})
    assert host.get(f"/games/{game}").json()["player"]["name"] == "Rudeword"
    for path in ("/replays", f"/replay/{game}", f"/replay/{game}/all", f"/api/v1/games/{game}"):
        page = Caller().client.get(path).text
        assert "Ann" in page
        assert "Rudeword" not in page, path


@pytest.mark.parametrize("name", ["", " ", "x" * 41, "Ann (bot)", "a\u202eb"])
def test_a_bad_name_is_refused(name):
    (ann,) = guests("Ann")
    teacher, code = classroom(ann)
    answer = teacher.post(f"/races/{code}/rename", {"player": ann.pk, "name": name})
    assert refusal(answer) == (400, "invalid")
    assert not race_store.load(code).room.given_names


def test_a_ready_check_is_answered_in_each_lobby_and_holds_nobody_up():
    host, ann, bo = map(Caller.guest, ("Hilda", "Ann", "Bo"))
    code = lobby(host.player, ann.player, bo.player)
    assert all("ready" not in seat for seat in host.get(f"/races/{code}").json()["seats"])
    host.patch(f"/races/{code}", {"ready_check": True})

    def readiness(answer):
        return [seat["ready"] for seat in answer.json()["seats"]]

    assert readiness(ann.post(f"/races/{code}/ready")) == [True, True, False]
    assert readiness(ann.post(f"/races/{code}/ready", {"ready": False})) == [True, False, False]
    ann.post(f"/races/{code}/ready")
    assert host.post(f"/races/{code}/start").status_code == 200
    play(code, ann.player, ["resign"])
    assert readiness(ann.post(f"/races/{code}/rematch")) == [False]


def test_a_crowd_of_over_fifty_is_pointed_to_a_tournament(client):
    _, code = classroom(*guests(*map(str, range(50))), generated_names=True)
    assert '<a href="/tournaments">a tournament</a>' in client.get(f"/r/{code}").text


def test_a_pupil_who_becomes_host_keeps_the_generated_name():
    (pupil,) = guests("Rudeword")
    teacher, code = classroom(pupil, generated_names=True)
    before = names_in(teacher.get(f"/races/{code}").json())
    race = teacher.post(f"/races/{code}/host", {"player": pupil.pk}).json()
    assert (race["host"], names_in(race)) == (pupil.pk, before)
    assert names_in(teacher.post(f"/races/{code}/join").json()) == [*before, "Ms Berg"]
    assert before != ["Rudeword"]


def test_generated_names_lead_to_no_profile_friend_or_rival():
    ann, rude = guests("Ann", "Rudeword")
    teacher, code = classroom(ann, rude, generated_names=True)
    actions.start(code, teacher.player)
    game = play(code, rude, solution())
    play(code, ann, ["resign"])
    run_worker()
    for path in "/friends", f"/players/{ann.pk}", f"/replay/{game}", "/replays?show=races":
        page = browser_of(ann).get(path).text
        assert "Rudeword" not in page
        assert f'href="/players/{rude.pk}"' not in page


@pytest.mark.parametrize("lose_name", [lifecycle.erase, lifecycle.hide_name])
def test_a_given_name_goes_with_the_players_own(committing, lose_name):
    (ann,) = guests("Ann")
    teacher, code = classroom(ann)
    actions.rename(code, teacher.player, ann.pk, "Ann Realname")
    actions.start(code, teacher.player)
    play(code, ann, solution())
    run_worker()
    lose_name(ann)
    assert names_in(teacher.get(f"/races/{code}").json()) == [ann.name]
    expire(code)
    assert names_in(teacher.get(f"/races/{code}").json()) == [ann.name]


def test_a_ghost_has_its_players_own_name_for_a_stranger():
    (ann,), stranger = guests("Ann"), Caller.guest("Stranger")
    teacher, code = classroom(ann)
    actions.rename(code, teacher.player, ann.pk, "Rudeword")
    actions.start(code, teacher.player)
    chase = race_game(play(code, ann, solution()), stranger.player)
    ghosts = stranger.get(f"/races/{chase.code}/ghosts").json()["ghosts"]
    assert [ghost["player"]["name"] for ghost in ghosts] == ["Ann"]


def test_a_lobby_is_not_left_to_a_host_who_has_been_deleted(committing):
    (ann,) = guests("Ann")
    teacher, code = classroom(ann)
    lifecycle.erase(teacher.player)
    assert actions.start(code, ann).starts_at


def test_the_hosts_home_page_leads_back_and_a_late_pupil_watches(client):
    teacher, code = classroom(*guests("Ann"), generated_names=True)
    actions.start(code, teacher.player)
    assert f'href="/r/{code}"' in browser_of(teacher.player).get("/").text
    assert client.get(f"/r/{code}").context["snapshot"]["race"]["status"] == "racing"
