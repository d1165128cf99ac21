import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.support.commands import fricelle
from tests.support.reference import LONG_DEAL, LONG_DEALS_LINE
from tests.support.server import wait_for
from tests.support.table import play_line, read_board, type_move
from tests.support.visitors import PHONE, button, create_race, join, resign, results


@pytest.fixture(scope="module", autouse=True)
def _known_deal(site):
    """For tomorrow too, should midnight fall while these run."""
    today = datetime.now(UTC).date()
    script = (
        "from games.models import Daily\n"
        f"for day in '{today}', '{today + timedelta(1)}':\n"
        f"    Daily.objects.update_or_create(day=day, defaults={{'deal': {LONG_DEAL}}})"
    )
    assert (
        fricelle("manage", "shell", "-c", script, env={"FRICELLE_DATA": site.data_dir}).returncode
        == 0
    )


def test_the_attempt_is_hidden_until_start_and_survives_a_reload_and_a_lost_signal(visit):
    page = visit("/daily", PHONE)
    expect(page.get_by_text("One attempt. The clock does not pause.")).to_be_visible()
    expect(page.locator("[data-card]")).to_have_count(0)
    button(page, "Start").tap()
    play_line(page, LONG_DEALS_LINE[:5], by=type_move)
    before = read_board(page)
    page.reload()
    assert read_board(page) == before
    assert str(LONG_DEAL) not in page.content()

    page.context.set_offline(True)
    play_line(page, LONG_DEALS_LINE[5:], by=type_move)
    expect(page.locator("[data-note]")).to_contain_text("Waiting for signal")
    page.context.set_offline(False)
    expect(page.locator("[data-result]")).to_contain_text(
        re.compile(r"Won in.*Daily streak\s+1", re.S)
    )
    button(page, "Practise this deal").tap()
    expect(button(page, "Hint")).to_be_enabled()


def test_whoever_gives_up_can_practise_without_learning_the_number(visit):
    page = visit("/daily")
    button(page, "Start").click()
    layout = read_board(page)
    resign(page)
    button(page, "Practise this deal").click()
    expect(page.locator("[data-note]")).to_have_text("Practice on the daily’s deal")
    expect(page.locator("[data-hint]")).to_be_hidden()
    assert read_board(page) == layout
    assert str(LONG_DEAL) not in page.content()


@pytest.mark.parametrize(
    ("ends_at", "hour"),
    [("2027-03-28T00:00:00+00:00", "01:00"), ("2027-03-29T00:00:00+00:00", "02:00")],
    ids=["the night that summer time begins", "the night after"],
)
def test_the_days_end_is_in_local_time_and_the_countdown_is_the_servers(visit, ends_at, hour):
    page = visit(None, timezone_id="Europe/Oslo")
    # As the server would write it that day, and before the page's scripts read it.
    page.add_init_script(
        f"""document.addEventListener("readystatechange", () => Object.assign(
          document.querySelector("[data-day-end]")?.dataset ?? {{}},
          {{ dayEnd: "{ends_at}", endsIn: {(3 * 3600 + 50) * 1000} }},
        ))"""
    )
    page.clock.install(time=datetime(1999, 1, 1, tzinfo=UTC))
    page.goto("/daily")
    expect(page.locator("[data-day-end]")).to_contain_text(f"at {hour} your time, in 3:00:")
    page.clock.fast_forward("03:01:00")
    expect(page.locator("[data-day-end]")).to_have_text("A new day has begun.")


def test_a_rated_races_results_show_the_change(visit):
    host, friend = visit(), visit(None)
    join(friend, create_race(host))
    host.locator("summary").click()
    host.get_by_label("Rated").check()
    expect(friend.locator("summary")).to_contain_text("rated")
    button(host, "Start").click()
    for page in host, friend:
        resign(page)
    expect(results(host).locator("[data-rating]")).to_have_text(["1500? (+0)"] * 2)


def test_a_double_click_on_start_makes_one_guest_under_the_name_given(visit):
    page, answers = visit("/daily"), []
    held = []
    page.route("**/daily/start", lambda route: held.append(route))
    page.on("response", lambda each: each.url.endswith("/daily/start") and answers.append(each))
    page.get_by_label("Your name").fill("Dana")
    button(page, "Start").dblclick()
    wait_for(lambda: page.evaluate("0") or len(held) == 2)
    for route in held:
        route.continue_()
    wait_for(lambda: page.evaluate("0") or len(answers) == 2)
    first, second = (each.json()["race"] for each in answers)
    assert (first["code"], first["seats"][0]["player"]["name"]) == (second["code"], "Dana")
    play_line(page, LONG_DEALS_LINE, by=type_move)
    expect(page.locator("[data-result]")).to_contain_text("Won in")
