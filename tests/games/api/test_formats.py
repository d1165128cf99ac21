import http.client
import json
from contextlib import closing

import pytest

from tests.support.api import refusal
from tests.support.programs import Program

FORM = "application/x-www-form-urlencoded"


@pytest.mark.parametrize(
    "body",
    [b"{", b"[]", b"null", b"deal=1", b"\xff\xfe", b'{"deal": NaN}', b"[" * 5000, b" " * 3_000_000],
    ids=lambda body: repr(body[:12]),
)
def test_a_body_that_is_not_one_json_object_is_refused(ann, body):
    assert refusal(ann.post("/races", body)) == (400, "parse_error")


@pytest.mark.parametrize("content_type", [FORM, "text/plain"])
def test_json_is_read_under_any_content_type(ann, content_type):
    assert ann.post("/races", '\ufeff{"deal": 5, "new": 1}', content_type).json()["deal"] == 5


def test_an_empty_body_as_curl_sends_it_means_the_defaults(ann):
    assert ann.post("/races", "", CONTENT_TYPE=FORM).json()["autoplay"] is True


def test_a_body_sent_in_chunks_is_read(server):
    with closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)) as connection:
        chunks = iter([b'{"deal"', b": 617}"])
        connection.request("POST", "/api/v1/races", chunks, Program(server).headers)
        assert json.load(connection.getresponse())["deal"] == 617


def test_a_wrong_route_or_method_is_answered_in_json(ann):
    assert refusal(ann.get("/nothing")) == (404, "no_such_route")
    assert refusal(ann.post("/races/")) == (404, "no_such_route")
    assert refusal(ann.post("/deals/1")) == (405, "method_not_allowed")


def test_without_redis_callers_are_told_to_retry(ann, settings, tmp_path):
    assert ann.client.get("/healthz").status_code == 200
    settings.REDIS_URL = f"unix://{tmp_path}/absent"
    response = ann.post("/races")
    assert (refusal(response), response["Retry-After"]) == ((503, "unavailable"), "1")
    health = ann.client.get("/healthz")
    assert (health.status_code, health.json()) == (503, {"redis": False, "database": True})
