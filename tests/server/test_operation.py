from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone
from prometheus_client.parser import text_string_to_metric_families

from games.store import keys, race_store
from games.store.connections import client
from server import housekeeping
from server.accounts.lifecycle import sign_up
from server.accounts.models import Player, Token
from server.readiness import require_ready
from tests.support.engine import age, guests, lobby, play, run_worker, running_race

pytestmark = pytest.mark.usefixtures("storage")


def scrape(client, token="open sesame"):
    return client.get("/metrics", headers={"Authorization": f"Bearer {token}"})


def values(response):
    families = text_string_to_metric_families(response.content.decode())
    return {sample.name: sample.value for family in families for sample in family.samples}


def test_metrics_are_for_the_bearer_of_the_token_alone(client, settings):
    assert scrape(client, "").status_code == 404
    settings.METRICS_TOKEN = "open sesame"

    assert [scrape(client, each).status_code for each in ("", "open", "open sesame")] == [
        404,
        404,
        200,
    ]


def test_metrics_show_what_waits_and_outlast_redis(client, settings):
    settings.METRICS_TOKEN = "open sesame"
    ann, bo = guests("Ann", "Bo")
    play(running_race(ann, bo), ann, ["resign"])

    found = values(scrape(client))

    assert (found["fricelle_archive_backlog"], found["fricelle_races_running"]) == (1, 1)
    assert (found["fricelle_solver_queue"], found["fricelle_redis_up"]) == (0, 1)
    settings.REDIS_URL += ".gone"
    assert values(scrape(client))["fricelle_redis_up"] == 0


def test_another_secret_is_refused_unless_it_replaces_the_first(settings):
    first = settings.SECRET_KEY
    require_ready()
    settings.SECRET_KEY = "second"
    with pytest.raises(CommandError, match="another SECRET_KEY"):
        require_ready()

    settings.SECRET_KEY_FALLBACKS = [first]
    require_ready()

    settings.SECRET_KEY, settings.SECRET_KEY_FALLBACKS = first, []
    with pytest.raises(CommandError, match="another SECRET_KEY"):
        require_ready()
    call_command("adopt_secret")
    require_ready()


def test_a_first_given_secret_is_told_where_the_generated_one_is(settings):
    require_ready()
    settings.SECRET_KEY = "$given"
    with pytest.raises(CommandError, match=r"/secret-key.*SECRET_KEY_FALLBACKS"):
        require_ready()


def test_a_change_of_secret_signs_nobody_out_even_once_the_old_one_is_gone(client, settings):
    [ann] = guests("Ann")
    client.force_login(ann)
    require_ready()

    settings.SECRET_KEY, settings.SECRET_KEY_FALLBACKS = "second", [settings.SECRET_KEY]
    require_ready()
    settings.SECRET_KEY_FALLBACKS = []

    assert client.get("/api/v1/players/me").json()["id"] == ann.pk


def go_idle():
    long_ago = timezone.now() - housekeeping.IDLE_GUEST_LIFETIME - timedelta(days=1)
    Player.objects.update(last_visit=long_ago)


def names():
    return sorted(Player.objects.values_list("name", flat=True))


def test_only_idle_guests_who_never_played_are_purged():
    host, player, lobby_host, idle = guests("Host", "Player", "Lobby host", "Idle")
    Token.objects.issue(idle)
    sign_up(None, "Account", "correct horse battery")
    age(running_race(host, player), 2_000_000)
    lobby(lobby_host)
    run_worker()
    go_idle()
    guests("Recent")

    housekeeping.delete_expired()

    assert names() == ["Account", "Host", "Lobby host", "Player", "Recent"]


def test_nobody_is_purged_while_a_game_of_theirs_may_be_on_its_way():
    age(running_race(*guests("Host", "Player")), 2_000_000)
    go_idle()

    housekeeping.delete_expired()

    assert names() == ["Host", "Player"]


def test_one_unreadable_race_does_not_keep_others_open():
    [ann] = guests("Ann")
    broken, sound = running_race(ann), running_race(ann)
    age(broken, 3_000_000)
    age(sound, 2_000_000)
    client().hset(keys.race(broken), "record", "{")

    race_store.close_overdue()

    assert client().hget(keys.race(sound), "finished_at")
