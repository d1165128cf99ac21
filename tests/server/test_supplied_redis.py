"""A Redis at REDIS_URL that could lose an acknowledged move is named as such."""

import pytest
import redis
from django.core import checks

from tests.support.commands import fricelle
from tests.support.server import Server, private_redis


@pytest.fixture
def supplied(tmp_path, settings):
    with private_redis(tmp_path) as url, redis.Redis.from_url(url) as client:
        client.config_set("appendfsync", "always")
        settings.REDIS_URL, settings.REDIS_IS_SUPPLIED = url, True
        yield client


def findings():
    return checks.run_checks(tags=["redis"], include_deployment_checks=True)


def test_a_sound_one_passes(supplied):
    assert findings() == []


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("appendonly", "no"),
        ("appendfsync", "everysec"),
        ("no-appendfsync-on-rewrite", "yes"),
        ("maxmemory-policy", "volatile-lru"),
    ],
)
def test_each_weak_setting_is_named(supplied, name, value):
    supplied.config_set("maxmemory", "1gb", name, value)
    [finding] = findings()
    assert (finding.level, f"`{name} {value}`" in finding.msg) == (checks.WARNING, True)


def test_eviction_is_harmless_without_a_limit(supplied):
    supplied.config_set("maxmemory-policy", "allkeys-lru")
    assert findings() == []


def test_one_that_forbids_config_is_unknown_and_not_weak(supplied):
    supplied.config_set("appendfsync", "everysec")
    supplied.acl_setuser("default", enabled=True, commands=["-config"])
    [finding] = findings()
    assert (finding.level, "unknown" in finding.msg) == (checks.INFO, True)


def test_one_that_is_away_is_unknown_too(supplied, settings):
    settings.REDIS_URL += ".gone"
    assert [finding.level for finding in findings()] == [checks.INFO]


def test_the_start_and_the_deployment_check_both_name_it(supplied, settings, tmp_path):
    supplied.config_set("appendfsync", "everysec")
    env = {"REDIS_URL": settings.REDIS_URL, "FRICELLE_DATA": str(tmp_path / "site")}
    with Server(tmp_path / "site", env=env) as server:
        assert server.output().count("`appendfsync everysec`") == 1
    assert "`appendfsync everysec`" in fricelle("manage", "check", "--deploy", env=env).stderr
